# The toolchains that EasyBuild 5 defines.
#
# `below` names the toolchains whose software this one may use, nearest first. Their versions come
# from the toolchain's own easyconfig, and one that it does not lead to is passed over. That is how
# NVHPC before 25.0, which is a compiler alone, goes straight to GCCcore.
#
# `mpi` and `maths` name the software that its easyconfig has to load, the BLAS first.
toolchains:
  cgmpich: {compiler: ClangGCC, below: [ClangGCC], mpi: MPICH}
  cgmpolf: {compiler: ClangGCC, below: [cgmpich], mpi: MPICH, maths: [OpenBLAS, FFTW, ScaLAPACK]}
  cgmvapich2: {compiler: ClangGCC, below: [ClangGCC], mpi: MVAPICH2}
  cgmvolf: {compiler: ClangGCC, below: [cgmvapich2], mpi: MVAPICH2, maths: [OpenBLAS, FFTW, ScaLAPACK]}
  cgompi: {compiler: ClangGCC, below: [ClangGCC], mpi: OpenMPI}
  cgoolf: {compiler: ClangGCC, below: [cgompi], mpi: OpenMPI, maths: [OpenBLAS, FFTW, ScaLAPACK]}
  ClangGCC: {compiler: ClangGCC}
  CrayCCE: {compiler: CrayCE, mpi: built-in, maths: [built-in]}
  CrayGNU: {compiler: GCC, mpi: built-in, maths: [built-in]}
  CrayIntel: {compiler: Intel, mpi: built-in, maths: [built-in]}
  CrayPGI: {compiler: PGI, mpi: built-in}
  FCC: {compiler: Fujitsu}
  ffmpi: {compiler: Fujitsu, below: [FCC], mpi: built-in}
  foss: {compiler: GCC, below: [gompi, golf, gfbf], mpi: OpenMPI, maths: [FlexiBLAS, FFTW, ScaLAPACK]}
  fosscuda: {compiler: GCC, below: [gompic, golfc], mpi: OpenMPI, maths: [OpenBLAS, FFTW, ScaLAPACK], cuda: true}
  Fujitsu: {compiler: Fujitsu, below: [ffmpi], mpi: built-in, maths: [FFTW]}
  GCC: {compiler: GCC, below: [GCCcore]}
  GCCcore: {compiler: GCC}
  gcccuda: {compiler: GCC, below: [GCC], cuda: true}
  gfbf: {compiler: GCC, below: [GCC], maths: [FlexiBLAS, FFTW]}
  gimkl: {compiler: GCC, below: [gimpi, gmkl], mpi: impi, maths: [imkl]}
  gimpi: {compiler: GCC, below: [GCC], mpi: impi}
  gimpic: {compiler: GCC, below: [gcccuda], mpi: impi, cuda: true}
  giolf: {compiler: GCC, below: [gimpi, golf], mpi: impi, maths: [OpenBLAS, FFTW, ScaLAPACK]}
  giolfc: {compiler: GCC, below: [gimpic, golfc], mpi: impi, maths: [OpenBLAS, FFTW, ScaLAPACK], cuda: true}
  gmacml: {compiler: GCC, below: [gmvapich2], mpi: MVAPICH2, maths: [ACML, FFTW, ScaLAPACK]}
  gmkl: {compiler: GCC, below: [GCC], maths: [imkl]}
  gmklc: {compiler: GCC, below: [gcccuda, gmkl], maths: [imkl], cuda: true}
  gmpflf: {compiler: GCC, below: [gmpich, gfbf], mpi: MPICH, maths: [FlexiBLAS, FFTW, ScaLAPACK]}
  gmpich: {compiler: GCC, below: [GCC], mpi: MPICH}
  gmpich2: {compiler: GCC, below: [GCC], mpi: MPICH2}
  gmpit: {compiler: GCC, below: [GCC], mpi: MPItrampoline}
  gmpolf: {compiler: GCC, below: [gmpich, golf], mpi: MPICH, maths: [OpenBLAS, FFTW, ScaLAPACK]}
  gmvapich2: {compiler: GCC, below: [GCC], mpi: MVAPICH2}
  gmvolf: {compiler: GCC, below: [gmvapich2, golf], mpi: MVAPICH2, maths: [OpenBLAS, FFTW, ScaLAPACK]}
  GNU: {compiler: GCC}
  goalf: {compiler: GCC, below: [gompi], mpi: OpenMPI, maths: [ATLAS, FFTW, ScaLAPACK]}
  gobff: {compiler: GCC, below: [gompi], mpi: OpenMPI, maths: [BLIS, libFLAME, FFTW, ScaLAPACK]}
  goblf: {compiler: GCC, below: [gompi], mpi: OpenMPI, maths: [BLIS, LAPACK, FFTW, ScaLAPACK]}
  gofbf: {compiler: GCC, below: [gompi], mpi: OpenMPI, maths: [FlexiBLAS, FFTW, ScaLAPACK]}
  golf: {compiler: GCC, below: [GCC], maths: [OpenBLAS, FFTW]}
  golfc: {compiler: GCC, below: [gcccuda, golf], maths: [OpenBLAS, FFTW], cuda: true}
  gomkl: {compiler: GCC, below: [gompi, gmkl], mpi: OpenMPI, maths: [imkl]}
  gomklc: {compiler: GCC, below: [gompic, gmklc], mpi: OpenMPI, maths: [imkl], cuda: true}
  gompi: {compiler: GCC, below: [GCC], mpi: OpenMPI}
  gompic: {compiler: GCC, below: [gcccuda], mpi: OpenMPI, cuda: true}
  goolf: {compiler: GCC, below: [gompi, golf], mpi: OpenMPI, maths: [OpenBLAS, FFTW, ScaLAPACK]}
  goolfc: {compiler: GCC, below: [gompic, golfc], mpi: OpenMPI, maths: [OpenBLAS, FFTW, ScaLAPACK], cuda: true}
  gpsmpi: {compiler: GCC, below: [GCC], mpi: psmpi}
  gpsolf: {compiler: GCC, below: [gpsmpi, golf], mpi: psmpi, maths: [OpenBLAS, FFTW, ScaLAPACK]}
  gqacml: {compiler: GCC, below: [GCC], mpi: QLogicMPI, maths: [ACML, FFTW, ScaLAPACK]}
  gsmpi: {compiler: GCC, below: [GCC], mpi: SpectrumMPI}
  gsolf: {compiler: GCC, below: [gsmpi, golf], mpi: SpectrumMPI, maths: [OpenBLAS, FFTW, ScaLAPACK]}
  iccifort: {compiler: Intel, below: [GCCcore]}
  iccifortcuda: {compiler: Intel, below: [iccifort], cuda: true}
  ictce: {compiler: Intel, below: [iimpi, iimkl], mpi: impi, maths: [imkl]}
  ifbf: {compiler: Intel, below: [intel-compilers], maths: [FlexiBLAS, FFTW]}
  iibff: {compiler: Intel, below: [iimpi], mpi: impi, maths: [BLIS, libFLAME, FFTW, ScaLAPACK]}
  iimkl: {compiler: Intel, below: [intel-compilers, iccifort], maths: [imkl]}
  iimklc: {compiler: Intel, below: [iccifortcuda, iimkl], maths: [imkl], cuda: true}
  iimpi: {compiler: Intel, below: [intel-compilers, iccifort], mpi: impi}
  iimpic: {compiler: Intel, below: [iccifortcuda], mpi: impi, cuda: true}
  iiqmpi: {compiler: Intel, below: [iccifort], mpi: QLogicMPI}
  impich: {compiler: Intel, below: [iccifort], mpi: MPICH}
  impmkl: {compiler: Intel, below: [impich, iimkl], mpi: MPICH, maths: [imkl]}
  intel: {compiler: Intel, below: [iimpi, iimkl], mpi: impi, maths: [imkl]}
  intel-compilers: {compiler: Intel, below: [GCCcore]}
  intel-para: {compiler: Intel, below: [ipsmpi, iimkl], mpi: psmpi, maths: [imkl]}
  intelcuda: {compiler: Intel, below: [iimpic, iimklc], mpi: impi, maths: [imkl], cuda: true}
  iofbf: {compiler: Intel, below: [iompi, ifbf], mpi: OpenMPI, maths: [FlexiBLAS, FFTW, ScaLAPACK]}
  iomkl: {compiler: Intel, below: [iompi, iimkl], mpi: OpenMPI, maths: [imkl]}
  iomklc: {compiler: Intel, below: [iompic, iimklc], mpi: OpenMPI, maths: [imkl], cuda: true}
  iompi: {compiler: Intel, below: [intel-compilers, iccifort], mpi: OpenMPI}
  iompic: {compiler: Intel, below: [iccifortcuda], mpi: OpenMPI, cuda: true}
  ipsmpi: {compiler: Intel, below: [iccifort], mpi: psmpi}
  iqacml: {compiler: Intel, below: [iiqmpi], mpi: QLogicMPI, maths: [ACML, FFTW, ScaLAPACK]}
  ismkl: {compiler: Intel, below: [iccifort, iimkl], mpi: MPICH2, maths: [imkl]}
  lfbf: {compiler: LLVM, below: [llvm-compilers], maths: [FlexiBLAS, FFTW]}
  lfoss: {compiler: LLVM, below: [lompi, lfbf], mpi: OpenMPI, maths: [FlexiBLAS, FFTW, ScaLAPACK]}
  llvm-compilers: {compiler: LLVM, below: [GCCcore]}
  lmpflf: {compiler: LLVM, below: [lmpich, lfbf], mpi: MPICH, maths: [FlexiBLAS, FFTW, ScaLAPACK]}
  lmpich: {compiler: LLVM, below: [llvm-compilers], mpi: MPICH}
  lompi: {compiler: LLVM, below: [llvm-compilers], mpi: OpenMPI}
  lpsflf: {compiler: LLVM, below: [lpsmpi, lfbf], mpi: psmpi, maths: [FlexiBLAS, FFTW, ScaLAPACK]}
  lpsmpi: {compiler: LLVM, below: [llvm-compilers], mpi: psmpi}
  NVHPC: {compiler: NVHPC, below: [nvidia-compilers, GCCcore], mpi: built-in, maths: [built-in]}
  nvidia-compilers: {compiler: NVHPC, below: [GCCcore]}
  nvofbf: {compiler: NVHPC, below: [nvompi], mpi: OpenMPI, maths: [FlexiBLAS, FFTW, ScaLAPACK]}
  nvompi: {compiler: NVHPC, below: [NVHPC, nvidia-compilers], mpi: OpenMPI}
  nvompic: {compiler: NVHPC, below: [nvidia-compilers], mpi: OpenMPI}
  nvpsmpi: {compiler: NVHPC, below: [nvidia-compilers], mpi: psmpi}
  nvpsmpic: {compiler: NVHPC, below: [nvidia-compilers], mpi: psmpi}
  PGI: {compiler: PGI, below: [GCCcore]}
  pmkl: {compiler: PGI, below: [PGI], maths: [imkl]}
  pomkl: {compiler: PGI, below: [pompi, pmkl], mpi: OpenMPI, maths: [imkl]}
  pompi: {compiler: PGI, below: [PGI], mpi: OpenMPI}
  xlcxlf: {compiler: xlcxlf}
  xlmpich: {compiler: IBMXL, mpi: MPICH}
  xlmpich2: {compiler: IBMXL, mpi: MPICH2}
  xlmvapich2: {compiler: IBMXL, mpi: MVAPICH2}
  xlompi: {compiler: IBMXL, mpi: OpenMPI}

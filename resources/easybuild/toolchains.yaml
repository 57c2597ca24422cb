# The toolchains that EasyBuild 5 defines.
#
# `below` names the toolchains whose software this one may use, nearest first. Their versions come
# from the toolchain's own easyconfig, and one that it does not lead to is passed over. That is how
# NVHPC before 25.0, which is a compiler alone, goes straight to GCCcore.
toolchains:
  cgmpich: {compiler: ClangGCC, below: [ClangGCC], mpi: true}
  cgmpolf: {compiler: ClangGCC, below: [cgmpich], mpi: true, maths: true}
  cgmvapich2: {compiler: ClangGCC, below: [ClangGCC], mpi: true}
  cgmvolf: {compiler: ClangGCC, below: [cgmvapich2], mpi: true, maths: true}
  cgompi: {compiler: ClangGCC, below: [ClangGCC], mpi: true}
  cgoolf: {compiler: ClangGCC, below: [cgompi], mpi: true, maths: true}
  ClangGCC: {compiler: ClangGCC}
  CrayCCE: {compiler: CrayCE, mpi: true, maths: true}
  CrayGNU: {compiler: GCC, mpi: true, maths: true}
  CrayIntel: {compiler: Intel, mpi: true, maths: true}
  CrayPGI: {compiler: PGI, mpi: true}
  FCC: {compiler: Fujitsu}
  ffmpi: {compiler: Fujitsu, below: [FCC], mpi: true}
  foss: {compiler: GCC, below: [gompi, golf, gfbf], mpi: true, maths: true}
  fosscuda: {compiler: GCC, below: [gompic, golfc], mpi: true, maths: true, cuda: true}
  Fujitsu: {compiler: Fujitsu, below: [ffmpi], mpi: true, maths: true}
  GCC: {compiler: GCC, below: [GCCcore]}
  GCCcore: {compiler: GCC}
  gcccuda: {compiler: GCC, below: [GCC], cuda: true}
  gfbf: {compiler: GCC, below: [GCC], maths: true}
  gimkl: {compiler: GCC, below: [gimpi, gmkl], mpi: true, maths: true}
  gimpi: {compiler: GCC, below: [GCC], mpi: true}
  gimpic: {compiler: GCC, below: [gcccuda], mpi: true, cuda: true}
  giolf: {compiler: GCC, below: [gimpi, golf], mpi: true, maths: true}
  giolfc: {compiler: GCC, below: [gimpic, golfc], mpi: true, maths: true, cuda: true}
  gmacml: {compiler: GCC, below: [gmvapich2], mpi: true, maths: true}
  gmkl: {compiler: GCC, below: [GCC], maths: true}
  gmklc: {compiler: GCC, below: [gcccuda, gmkl], maths: true, cuda: true}
  gmpflf: {compiler: GCC, below: [gmpich, gfbf], mpi: true, maths: true}
  gmpich: {compiler: GCC, below: [GCC], mpi: true}
  gmpich2: {compiler: GCC, below: [GCC], mpi: true}
  gmpit: {compiler: GCC, below: [GCC], mpi: true}
  gmpolf: {compiler: GCC, below: [gmpich, golf], mpi: true, maths: true}
  gmvapich2: {compiler: GCC, below: [GCC], mpi: true}
  gmvolf: {compiler: GCC, below: [gmvapich2, golf], mpi: true, maths: true}
  GNU: {compiler: GCC}
  goalf: {compiler: GCC, below: [gompi], mpi: true, maths: true}
  gobff: {compiler: GCC, below: [gompi], mpi: true, maths: true}
  goblf: {compiler: GCC, below: [gompi], mpi: true, maths: true}
  gofbf: {compiler: GCC, below: [gompi], mpi: true, maths: true}
  golf: {compiler: GCC, below: [GCC], maths: true}
  golfc: {compiler: GCC, below: [gcccuda, golf], maths: true, cuda: true}
  gomkl: {compiler: GCC, below: [gompi, gmkl], mpi: true, maths: true}
  gomklc: {compiler: GCC, below: [gompic, gmklc], mpi: true, maths: true, cuda: true}
  gompi: {compiler: GCC, below: [GCC], mpi: true}
  gompic: {compiler: GCC, below: [gcccuda], mpi: true, cuda: true}
  goolf: {compiler: GCC, below: [gompi, golf], mpi: true, maths: true}
  goolfc: {compiler: GCC, below: [gompic, golfc], mpi: true, maths: true, cuda: true}
  gpsmpi: {compiler: GCC, below: [GCC], mpi: true}
  gpsolf: {compiler: GCC, below: [gpsmpi, golf], mpi: true, maths: true}
  gqacml: {compiler: GCC, below: [GCC], mpi: true, maths: true}
  gsmpi: {compiler: GCC, below: [GCC], mpi: true}
  gsolf: {compiler: GCC, below: [gsmpi, golf], mpi: true, maths: true}
  iccifort: {compiler: Intel, below: [GCCcore]}
  iccifortcuda: {compiler: Intel, below: [iccifort], cuda: true}
  ictce: {compiler: Intel, below: [iimpi, iimkl], mpi: true, maths: true}
  ifbf: {compiler: Intel, below: [intel-compilers], maths: true}
  iibff: {compiler: Intel, below: [iimpi], mpi: true, maths: true}
  iimkl: {compiler: Intel, below: [intel-compilers, iccifort], maths: true}
  iimklc: {compiler: Intel, below: [iccifortcuda, iimkl], maths: true, cuda: true}
  iimpi: {compiler: Intel, below: [intel-compilers, iccifort], mpi: true}
  iimpic: {compiler: Intel, below: [iccifortcuda], mpi: true, cuda: true}
  iiqmpi: {compiler: Intel, below: [iccifort], mpi: true}
  impich: {compiler: Intel, below: [iccifort], mpi: true}
  impmkl: {compiler: Intel, below: [impich, iimkl], mpi: true, maths: true}
  intel: {compiler: Intel, below: [iimpi, iimkl], mpi: true, maths: true}
  intel-compilers: {compiler: Intel, below: [GCCcore]}
  intel-para: {compiler: Intel, below: [ipsmpi, iimkl], mpi: true, maths: true}
  intelcuda: {compiler: Intel, below: [iimpic, iimklc], mpi: true, maths: true, cuda: true}
  iofbf: {compiler: Intel, below: [iompi, ifbf], mpi: true, maths: true}
  iomkl: {compiler: Intel, below: [iompi, iimkl], mpi: true, maths: true}
  iomklc: {compiler: Intel, below: [iompic, iimklc], mpi: true, maths: true, cuda: true}
  iompi: {compiler: Intel, below: [intel-compilers, iccifort], mpi: true}
  iompic: {compiler: Intel, below: [iccifortcuda], mpi: true, cuda: true}
  ipsmpi: {compiler: Intel, below: [iccifort], mpi: true}
  iqacml: {compiler: Intel, below: [iiqmpi], mpi: true, maths: true}
  ismkl: {compiler: Intel, below: [iccifort, iimkl], mpi: true, maths: true}
  lfbf: {compiler: LLVM, below: [llvm-compilers], maths: true}
  lfoss: {compiler: LLVM, below: [lompi, lfbf], mpi: true, maths: true}
  llvm-compilers: {compiler: LLVM, below: [GCCcore]}
  lmpflf: {compiler: LLVM, below: [lmpich, lfbf], mpi: true, maths: true}
  lmpich: {compiler: LLVM, below: [llvm-compilers], mpi: true}
  lompi: {compiler: LLVM, below: [llvm-compilers], mpi: true}
  lpsflf: {compiler: LLVM, below: [lpsmpi, lfbf], mpi: true, maths: true}
  lpsmpi: {compiler: LLVM, below: [llvm-compilers], mpi: true}
  NVHPC: {compiler: NVHPC, below: [nvidia-compilers, GCCcore], mpi: true, maths: true}
  nvidia-compilers: {compiler: NVHPC, below: [GCCcore]}
  nvofbf: {compiler: NVHPC, below: [nvompi], mpi: true, maths: true}
  nvompi: {compiler: NVHPC, below: [NVHPC, nvidia-compilers], mpi: true}
  nvompic: {compiler: NVHPC, below: [nvidia-compilers], mpi: true}
  nvpsmpi: {compiler: NVHPC, below: [nvidia-compilers], mpi: true}
  nvpsmpic: {compiler: NVHPC, below: [nvidia-compilers], mpi: true}
  PGI: {compiler: PGI, below: [GCCcore]}
  pmkl: {compiler: PGI, below: [PGI], maths: true}
  pomkl: {compiler: PGI, below: [pompi, pmkl], mpi: true, maths: true}
  pompi: {compiler: PGI, below: [PGI], mpi: true}
  xlcxlf: {compiler: xlcxlf}
  xlmpich: {compiler: IBMXL, mpi: true}
  xlmpich2: {compiler: IBMXL, mpi: true}
  xlmvapich2: {compiler: IBMXL, mpi: true}
  xlompi: {compiler: IBMXL, mpi: true}

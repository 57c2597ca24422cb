# Each CPU target that Spack 1.3 knows. The facts are those of archspec (MIT or Apache-2.0). A
# vendor's target goes into hashes with all of its facts but `compilers`, so these must be exact.
#   parents     The targets whose code it can also run, in archspec's order.
#   vendor      As /proc/cpuinfo names it. A target with no vendor is generic.
#   features    The flags that a CPU must have. Each target with ssse3 also has sse3.
#   generation  Of a POWER CPU.
#   part        Of an Arm CPU.
#   compilers   The versions of a compiler that can build for it. A compiler that the first target
#               of its family does not list can build for the whole family.
a64fx:
  parents: [armv8.2a]
  vendor: Fujitsu
  part: '0x001'
  features: asimd asimdhp asimdrdm atomics cpuid crc32 dcpop evtstrm fcma fp fphp sha1 sha2 sve
  compilers: {gcc: '4.8:'}
aarch64:
  compilers: {gcc: '4.8.0:', nvhpc: none}
ampere1:
  parents: [neoverse_n1, armv8.6a]
  vendor: Ampere
  part: '0xac3'
  features: aes asimd asimddp asimdfhm asimdhp asimdrdm atomics bf16 bti cpuid crc32 dcpodp dcpop
    dit ecv evtstrm fcma flagm flagm2 fp fphp frint i8mm ilrcpc jscvt lrcpc paca pacg pmull rng sb
    sha1 sha2 sha3 sha512 ssbs uscat
  compilers: {gcc: '9.0:', nvhpc: '22.5:'}
ampere1a:
  parents: [neoverse_n1, armv8.6a]
  vendor: Ampere
  part: '0xac4'
  features: aes asimd asimddp asimdfhm asimdhp asimdrdm atomics bf16 bti cpuid crc32 dcpodp dcpop
    dit ecv evtstrm fcma flagm flagm2 fp fphp frint i8mm ilrcpc jscvt lrcpc paca pacg pmull rng sb
    sha1 sha2 sha3 sha512 sm3 sm4 ssbs uscat
  compilers: {gcc: '9.0:', nvhpc: '22.5:'}
arm: {}
armv8.1a:
  parents: [aarch64]
  compilers: {gcc: '5:'}
armv8.2a:
  parents: [armv8.1a]
  compilers: {gcc: '6:'}
armv8.3a:
  parents: [armv8.2a]
  compilers: {gcc: '6:'}
armv8.4a:
  parents: [armv8.3a]
  compilers: {gcc: '8:'}
armv8.5a:
  parents: [armv8.4a]
  compilers: {gcc: '9:'}
armv8.6a:
  parents: [armv8.5a]
  compilers: {gcc: '10.1:'}
armv9.0a:
  parents: [armv8.5a]
  compilers: {gcc: '12:'}
broadwell:
  parents: [haswell]
  vendor: GenuineIntel
  features: abm adx aes avx avx2 bmi1 bmi2 cx16 f16c fma lahf_lm mmx movbe pclmulqdq popcnt rdrand
    rdseed sse sse2 sse3 sse4_1 sse4_2 ssse3 xsave
  compilers: {gcc: '4.9:', aocc: '2.2:', nvhpc: ':'}
bulldozer:
  parents: [x86_64_v2]
  vendor: AuthenticAMD
  features: abm aes avx cx16 fma4 lahf_lm mmx pclmulqdq popcnt sse sse2 sse3 sse4_1 sse4_2 sse4a
    ssse3 xop xsave
  compilers: {gcc: '4.7:', aocc: '2.2:', nvhpc: ':'}
cannonlake:
  parents: [skylake]
  vendor: GenuineIntel
  features: abm adx aes avx avx2 avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vl
    bmi1 bmi2 clflushopt cx16 f16c fma lahf_lm mmx movbe pclmulqdq popcnt rdrand rdseed sha_ni sse
    sse2 sse3 sse4_1 sse4_2 ssse3 xsave xsavec xsaveopt
  compilers: {gcc: '8.0:', aocc: '2.2:', nvhpc: ':'}
cascadelake:
  parents: [skylake_avx512]
  vendor: GenuineIntel
  features: abm adx aes avx avx2 avx512_vnni avx512bw avx512cd avx512dq avx512f avx512vl bmi1 bmi2
    clflushopt clwb cx16 f16c fma lahf_lm mmx movbe pclmulqdq popcnt rdrand rdseed sse sse2 sse3
    sse4_1 sse4_2 ssse3 xsave xsavec xsaveopt
  compilers: {gcc: '9.0:', aocc: '2.2:', nvhpc: ':'}
core2:
  parents: [nocona]
  vendor: GenuineIntel
  features: mmx sse sse2 sse3 ssse3
  compilers: {gcc: '4.3.0:', aocc: '2.2:', nvhpc: none}
cortex_a72:
  parents: [aarch64]
  vendor: ARM
  part: '0xd08'
  features: aes asimd cpuid crc32 evtstrm fp pmull sha1 sha2
  compilers: {gcc: '4.8:'}
excavator:
  parents: [steamroller, x86_64_v3]
  vendor: AuthenticAMD
  features: abm aes avx avx2 bmi1 bmi2 cx16 f16c fma fma4 fsgsbase lahf_lm mmx movbe pclmulqdq
    popcnt sse sse2 sse3 sse4_1 sse4_2 sse4a ssse3 tbm xop xsave
  compilers: {gcc: '4.9:', aocc: '2.2:', nvhpc: ':'}
haswell:
  parents: [ivybridge, x86_64_v3]
  vendor: GenuineIntel
  features: abm aes avx avx2 bmi1 bmi2 cx16 f16c fma lahf_lm mmx movbe pclmulqdq popcnt rdrand sse
    sse2 sse3 sse4_1 sse4_2 ssse3 xsave
  compilers: {gcc: '4.8:', aocc: '2.2:', nvhpc: ':'}
i686:
  parents: [x86]
  vendor: GenuineIntel
icelake:
  parents: [cascadelake, cannonlake]
  vendor: GenuineIntel
  features: abm adx aes avx avx2 avx512_bitalg avx512_vbmi2 avx512_vnni avx512_vpopcntdq avx512bw
    avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vl bmi1 bmi2 clflushopt clwb cx16 f16c fma
    gfni lahf_lm mmx movbe pclmulqdq popcnt rdpid rdrand rdseed sha_ni sse sse2 sse3 sse4_1 sse4_2
    ssse3 vaes vpclmulqdq xsave xsavec xsaveopt
  compilers: {gcc: '8.0:', aocc: '2.2:', nvhpc: ':'}
ivybridge:
  parents: [sandybridge]
  vendor: GenuineIntel
  features: aes avx cx16 f16c lahf_lm mmx pclmulqdq popcnt rdrand sse sse2 sse3 sse4_1 sse4_2 ssse3
  compilers: {gcc: '4.6:', aocc: '2.2:', nvhpc: ':'}
k10:
  parents: [x86_64]
  vendor: AuthenticAMD
  features: 3dnow 3dnowext abm cx16 mmx sse sse2 sse4a
  compilers: {gcc: '4.3:', aocc: '2.2:', nvhpc: none}
m1:
  parents: [armv8.4a]
  vendor: Apple
  part: '0x022'
  features: aes asimd asimddp asimdfhm asimdhp asimdrdm atomics cpuid crc32 dcpodp dcpop dit evtstrm
    fcma flagm flagm2 fp fphp frint ilrcpc jscvt lrcpc paca pacg pmull sb sha1 sha2 sha3 sha512 ssbs
    uscat
  compilers: {gcc: '8.0:'}
m2:
  parents: [m1, armv8.5a]
  vendor: Apple
  part: '0x032'
  features: aes asimd asimddp asimdfhm asimdhp asimdrdm atomics bf16 bti cpuid crc32 dcpodp dcpop
    dit ecv evtstrm fcma flagm flagm2 fp fphp frint i8mm ilrcpc jscvt lrcpc paca pacg pmull sb sha1
    sha2 sha3 sha512 ssbs uscat
  compilers: {gcc: '10.1:'}
m3:
  parents: [m2, armv8.6a]
  vendor: Apple
  part: 'Unknown'
  features: aes asimd asimddp asimdfhm asimdhp asimdrdm atomics bf16 bti cpuid crc32 dcpodp dcpop
    dit ecv evtstrm fcma flagm flagm2 fp fphp frint i8mm ilrcpc jscvt lrcpc paca pacg pmull sb sha1
    sha2 sha3 sha512 ssbs uscat
  compilers: {gcc: '10.1:'}
m4:
  parents: [m3, armv8.6a]
  vendor: Apple
  part: 'Unknown'
  features: aes asimd asimddp asimdfhm asimdhp asimdrdm atomics bf16 bti cpuid crc32 dcpodp dcpop
    dit ecv evtstrm fcma flagm flagm2 fp fphp frint i8mm ilrcpc jscvt lrcpc paca pacg pmull sb sha1
    sha2 sha3 sha512 sme sme2 ssbs uscat
  compilers: {gcc: '14.1:'}
mic_knl:
  parents: [broadwell]
  vendor: GenuineIntel
  features: abm adx aes avx avx2 avx512cd avx512er avx512f avx512pf bmi1 bmi2 cx16 f16c fma lahf_lm
    mmx movbe pclmulqdq popcnt rdrand rdseed sse sse2 sse3 sse4_1 sse4_2 ssse3 xsave
  compilers: {gcc: '5.1:', aocc: '2.2:'}
nehalem:
  parents: [core2, x86_64_v2]
  vendor: GenuineIntel
  features: cx16 lahf_lm mmx popcnt sse sse2 sse3 sse4_1 sse4_2 ssse3
  compilers: {gcc: '4.6:', aocc: '2.2:', nvhpc: none}
neoverse_n1:
  parents: [cortex_a72, armv8.2a]
  vendor: ARM
  part: '0xd0c'
  features: aes asimd asimddp asimdhp asimdrdm atomics cpuid crc32 dcpop evtstrm fp fphp lrcpc pmull
    sha1 sha2
  compilers: {gcc: '4.8:', nvhpc: '22.5:'}
neoverse_n2:
  parents: [neoverse_n1, armv9.0a]
  vendor: ARM
  part: '0xd49'
  features: aes asimd asimddp asimdfhm asimdhp asimdrdm atomics bf16 cpuid crc32 dcpodp dcpop
    evtstrm fcma flagm flagm2 fp fphp frint i8mm ilrcpc jscvt lrcpc pmull sb sha1 sha2 sha3 sha512
    sve sve2 svebf16 svei8mm uscat
  compilers: {gcc: '4.8:', nvhpc: '23.3:'}
neoverse_v1:
  parents: [neoverse_n1, armv8.4a]
  vendor: ARM
  part: '0xd40'
  features: aes asimd asimddp asimdfhm asimdhp asimdrdm atomics bf16 cpuid crc32 dcpodp dcpop dgh
    dit evtstrm fcma flagm fp fphp i8mm ilrcpc jscvt lrcpc pmull rng sha1 sha2 sha3 sha512 sve
    svebf16 svei8mm uscat
  compilers: {gcc: '4.8:', nvhpc: '22.5:'}
neoverse_v2:
  parents: [neoverse_n1, armv9.0a]
  vendor: ARM
  part: '0xd4f'
  features: aes asimd asimddp asimdfhm asimdhp asimdrdm atomics bf16 cpuid crc32 dcpodp dcpop
    evtstrm fcma flagm flagm2 fp fphp frint i8mm ilrcpc jscvt lrcpc pmull sb sha1 sha2 sha3 sha512
    sve sve2 svebf16 svei8mm uscat
  compilers: {gcc: '4.8:', nvhpc: '23.3:'}
nocona:
  parents: [x86_64]
  vendor: GenuineIntel
  features: mmx sse sse2 sse3
  compilers: {gcc: '4.0.4:', aocc: '2.2:', nvhpc: none}
pentium2:
  parents: [i686]
  vendor: GenuineIntel
  features: mmx
pentium3:
  parents: [pentium2]
  vendor: GenuineIntel
  features: mmx sse
pentium4:
  parents: [pentium3]
  vendor: GenuineIntel
  features: mmx sse sse2
piledriver:
  parents: [bulldozer]
  vendor: AuthenticAMD
  features: abm aes avx bmi1 cx16 f16c fma fma4 lahf_lm mmx pclmulqdq popcnt sse sse2 sse3 sse4_1
    sse4_2 sse4a ssse3 tbm xop xsave
  compilers: {gcc: '4.7:', aocc: '2.2:', nvhpc: ':'}
power10:
  parents: [power9]
  vendor: IBM
  generation: 10
  compilers: {gcc: '11.1:'}
power10le:
  parents: [power9le]
  vendor: IBM
  generation: 10
  compilers: {gcc: '11.1:'}
power7:
  parents: [ppc64]
  vendor: IBM
  generation: 7
  compilers: {gcc: '4.4:'}
power8:
  parents: [power7]
  vendor: IBM
  generation: 8
  compilers: {gcc: '4.8:'}
power8le:
  parents: [ppc64le]
  vendor: IBM
  generation: 8
  compilers: {gcc: '4.8:', nvhpc: ':'}
power9:
  parents: [power8]
  vendor: IBM
  generation: 9
  compilers: {gcc: '6.0:'}
power9le:
  parents: [power8le]
  vendor: IBM
  generation: 9
  compilers: {gcc: '6.0:', nvhpc: ':'}
ppc: {}
ppc64:
  compilers: {gcc: ':'}
ppc64le:
  compilers: {gcc: '4.8:', nvhpc: none}
ppcle: {}
prescott:
  parents: [pentium4]
  vendor: GenuineIntel
  features: mmx sse sse2 sse3
riscv64:
  compilers: {gcc: '7.1:'}
sandybridge:
  parents: [westmere]
  vendor: GenuineIntel
  features: aes avx cx16 lahf_lm mmx pclmulqdq popcnt sse sse2 sse3 sse4_1 sse4_2 ssse3
  compilers: {gcc: '4.6:', aocc: '2.2:', nvhpc: ':'}
sapphirerapids:
  parents: [icelake]
  vendor: GenuineIntel
  features: abm adx aes amx_bf16 amx_int8 amx_tile avx avx2 avx512_bf16 avx512_bitalg avx512_vbmi2
    avx512_vnni avx512_vpopcntdq avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vl
    bmi1 bmi2 cldemote clflushopt clwb cx16 f16c fma gfni lahf_lm mmx movbe movdir64b movdiri
    pclmulqdq popcnt rdpid rdrand rdseed serialize sha_ni sse sse2 sse3 sse4_1 sse4_2 ssse3 vaes
    vpclmulqdq waitpkg xsave xsavec xsaveopt
  compilers: {gcc: '11.0:'}
skylake:
  parents: [broadwell]
  vendor: GenuineIntel
  features: abm adx aes avx avx2 bmi1 bmi2 clflushopt cx16 f16c fma lahf_lm mmx movbe pclmulqdq
    popcnt rdrand rdseed sse sse2 sse3 sse4_1 sse4_2 ssse3 xsave xsavec xsaveopt
  compilers: {gcc: '6.0:', aocc: '2.2:', nvhpc: ':'}
skylake_avx512:
  parents: [skylake, x86_64_v4]
  vendor: GenuineIntel
  features: abm adx aes avx avx2 avx512bw avx512cd avx512dq avx512f avx512vl bmi1 bmi2 clflushopt
    clwb cx16 f16c fma lahf_lm mmx movbe pclmulqdq popcnt rdrand rdseed sse sse2 sse3 sse4_1 sse4_2
    ssse3 xsave xsavec xsaveopt
  compilers: {gcc: '6.0:', aocc: '2.2:', nvhpc: ':'}
sparc: {}
sparc64: {}
steamroller:
  parents: [piledriver]
  vendor: AuthenticAMD
  features: abm aes avx bmi1 cx16 f16c fma fma4 fsgsbase lahf_lm mmx pclmulqdq popcnt sse sse2 sse3
    sse4_1 sse4_2 sse4a ssse3 tbm xop xsave
  compilers: {gcc: '4.8:', aocc: '2.2:', nvhpc: ':'}
thunderx2:
  parents: [armv8.1a]
  vendor: Cavium
  part: '0x0af'
  features: aes asimd asimdrdm atomics cpuid crc32 evtstrm fp pmull sha1 sha2
  compilers: {gcc: '4.8:'}
u74mc:
  parents: [riscv64]
  vendor: SiFive
  compilers: {gcc: '10.2:'}
westmere:
  parents: [nehalem]
  vendor: GenuineIntel
  features: aes cx16 lahf_lm mmx pclmulqdq popcnt sse sse2 sse3 sse4_1 sse4_2 ssse3
  compilers: {gcc: '4.9:', aocc: '2.2:', nvhpc: none}
x60:
  parents: [riscv64]
  vendor: SpacemiT
  compilers: {gcc: '14:'}
x86: {}
x86_64:
  compilers: {gcc: ':', aocc: '2.2:', nvhpc: none}
x86_64_v2:
  parents: [x86_64]
  features: cx16 lahf_lm mmx popcnt sse sse2 sse3 sse4_1 sse4_2 ssse3
  compilers: {gcc: '4.6:', aocc: '2.2:', nvhpc: none}
x86_64_v3:
  parents: [x86_64_v2]
  features: abm avx avx2 bmi1 bmi2 cx16 f16c fma lahf_lm mmx movbe popcnt sse sse2 sse3 sse4_1
    sse4_2 ssse3 xsave
  compilers: {gcc: '4.8:', aocc: '2.2:', nvhpc: ':'}
x86_64_v4:
  parents: [x86_64_v3]
  features: abm avx avx2 avx512bw avx512cd avx512dq avx512f avx512vl bmi1 bmi2 cx16 f16c fma lahf_lm
    mmx movbe popcnt sse sse2 sse3 sse4_1 sse4_2 ssse3 xsave
  compilers: {gcc: '6.0:', aocc: '4:', nvhpc: ':'}
zen:
  parents: [x86_64_v3]
  vendor: AuthenticAMD
  features: abm aes avx avx2 bmi1 bmi2 clflushopt clzero cx16 f16c fma fsgsbase lahf_lm mmx movbe
    pclmulqdq popcnt rdseed sse sse2 sse3 sse4_1 sse4_2 sse4a ssse3 xsave xsavec xsaveopt
  compilers: {gcc: '6.0:', aocc: '2.2:', nvhpc: ':'}
zen2:
  parents: [zen]
  vendor: AuthenticAMD
  features: abm aes avx avx2 bmi1 bmi2 clflushopt clwb clzero cx16 f16c fma fsgsbase lahf_lm mmx
    movbe pclmulqdq popcnt rdseed sse sse2 sse3 sse4_1 sse4_2 sse4a ssse3 xsave xsavec xsaveopt
  compilers: {gcc: '9.0:', aocc: '2.2:', nvhpc: '20.5:'}
zen3:
  parents: [zen2]
  vendor: AuthenticAMD
  features: abm aes avx avx2 bmi1 bmi2 clflushopt clwb clzero cx16 f16c fma fsgsbase lahf_lm mmx
    movbe pclmulqdq pku popcnt rdseed sse sse2 sse3 sse4_1 sse4_2 sse4a ssse3 vaes vpclmulqdq xsave
    xsavec xsaveopt
  compilers: {gcc: '10.3:', aocc: '3.0:', nvhpc: '21.11:'}
zen4:
  parents: [zen3, x86_64_v4]
  vendor: AuthenticAMD
  features: abm aes avx avx2 avx512_bf16 avx512_bitalg avx512_vbmi2 avx512_vnni avx512_vpopcntdq
    avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vl bmi1 bmi2 clflushopt clwb
    clzero cx16 f16c flush_l1d fma fsgsbase gfni lahf_lm mmx movbe pclmulqdq pku popcnt rdseed sse
    sse2 sse3 sse4_1 sse4_2 sse4a ssse3 vaes vpclmulqdq xsave xsavec xsaveopt
  compilers: {gcc: '10.3:', aocc: '3.0:', nvhpc: '21.11:'}
zen5:
  parents: [zen4]
  vendor: AuthenticAMD
  features: abm aes avx avx2 avx512_bf16 avx512_bitalg avx512_vbmi2 avx512_vnni avx512_vp2intersect
    avx512_vpopcntdq avx512bw avx512cd avx512dq avx512f avx512ifma avx512vbmi avx512vl avx_vnni bmi1
    bmi2 clflushopt clwb clzero cx16 f16c flush_l1d fma fsgsbase gfni lahf_lm mmx movbe movdir64b
    movdiri pclmulqdq pku popcnt rdseed sse sse2 sse3 sse4_1 sse4_2 sse4a ssse3 tsc_adjust vaes
    vpclmulqdq xsave xsavec xsaveopt
  compilers: {gcc: '14.1:', aocc: '5.0:'}

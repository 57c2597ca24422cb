# Each CPU target that Spack knows. The facts are archspec's.
#   parents   The targets whose code it can also run.
#   features  What it adds to its parents, as far as packages ask.
#   vendor    Its children inherit this.
#   flag      A host with this flag in /proc/cpuinfo builds for this target, or for a later one.
a64fx: {parents: [armv8.2a], features: [sve], vendor: Fujitsu}
aarch64: {features: [asimd, neon]}
ampere1: {parents: [neoverse_n1, armv8.6a]}
ampere1a: {parents: [neoverse_n1, armv8.6a]}
arm: {}
armv8.1a: {parents: [aarch64]}
armv8.2a: {parents: [armv8.1a]}
armv8.3a: {parents: [armv8.2a]}
armv8.4a: {parents: [armv8.3a]}
armv8.5a: {parents: [armv8.4a]}
armv8.6a: {parents: [armv8.5a]}
armv9.0a: {parents: [armv8.5a], features: [sve, sve2]}
broadwell: {parents: [haswell]}
bulldozer: {parents: [x86_64_v2], features: [aes, avx, fma4, sse4a, xop], vendor: AuthenticAMD}
cannonlake:
  parents: [skylake]
  features: [avx512, avx512bw, avx512cd, avx512dq, avx512f, avx512vbmi, avx512vl]
cascadelake: {parents: [skylake_avx512], features: [avx512_vnni]}
core2: {parents: [nocona], features: [ssse3]}
cortex_a72: {parents: [aarch64]}
excavator: {parents: [steamroller, x86_64_v3]}
haswell: {parents: [ivybridge, x86_64_v3]}
i686: {parents: [x86]}
icelake: {parents: [cascadelake, cannonlake]}
ivybridge: {parents: [sandybridge], features: [f16c, rdrand]}
k10: {parents: [x86_64], vendor: AuthenticAMD}
m1: {parents: [armv8.4a]}
m2: {parents: [m1, armv8.5a]}
m3: {parents: [m2, armv8.6a]}
m4: {parents: [m3, armv8.6a]}
mic_knl: {parents: [broadwell], features: [avx512, avx512cd, avx512er, avx512f, avx512pf]}
nehalem: {parents: [core2, x86_64_v2]}
neoverse_n1: {parents: [cortex_a72, armv8.2a]}
neoverse_n2: {parents: [neoverse_n1, armv9.0a]}
neoverse_v1: {parents: [neoverse_n1, armv8.4a], features: [sve]}
neoverse_v2: {parents: [neoverse_n1, armv9.0a]}
nocona: {parents: [x86_64], features: [sse3], vendor: GenuineIntel}
pentium2: {parents: [i686]}
pentium3: {parents: [pentium2]}
pentium4: {parents: [pentium3]}
piledriver: {parents: [bulldozer], features: [f16c, fma]}
power10: {parents: [power9]}
power10le: {parents: [power9le]}
power7: {parents: [ppc64], features: [fma, vsx], vendor: IBM}
power8: {parents: [power7]}
power8le: {parents: [ppc64le], vendor: IBM}
power9: {parents: [power8]}
power9le: {parents: [power8le]}
ppc: {}
ppc64: {features: [altivec]}
ppc64le: {features: [altivec, fma, vsx]}
ppcle: {}
prescott: {parents: [pentium4]}
riscv64: {}
sandybridge: {parents: [westmere], features: [avx]}
sapphirerapids: {parents: [icelake]}
skylake: {parents: [broadwell]}
skylake_avx512: {parents: [skylake, x86_64_v4]}
sparc: {}
sparc64: {}
steamroller: {parents: [piledriver]}
thunderx2: {parents: [armv8.1a]}
u74mc: {parents: [riscv64]}
westmere: {parents: [nehalem], features: [aes, pclmulqdq]}
x60: {parents: [riscv64]}
x86: {}
x86_64: {features: [mmx, sse, sse2]}
x86_64_v2: {parents: [x86_64], features: [cx16, popcnt, sse3, ssse3, sse4_1, sse4_2], flag: sse4_2}
x86_64_v3: {parents: [x86_64_v2], features: [avx, avx2, bmi1, bmi2, f16c, fma, movbe], flag: avx2}
x86_64_v4:
  parents: [x86_64_v3]
  features: [avx512, avx512bw, avx512cd, avx512dq, avx512f, avx512vl]
  flag: avx512vl
zen: {parents: [x86_64_v3], features: [aes, pclmulqdq, sse4a], vendor: AuthenticAMD}
zen2: {parents: [zen]}
zen3: {parents: [zen2]}
zen4: {parents: [zen3, x86_64_v4], features: [avx512_bf16, avx512_vnni, avx512vbmi]}
zen5: {parents: [zen4]}

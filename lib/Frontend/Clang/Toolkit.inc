//===----------------------------------------------------------------------===//
//
// Part of mpi-tidy, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The text that stands in for the headers of CUDA and HIP.
///
//===----------------------------------------------------------------------===//

R"toolkit(
# 1 "<GPU toolkit>" 3
#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#if !__has_include(<cuda_runtime.h>) && !__has_include(<hip/hip_runtime.h>)
#define __global__ __attribute__((annotate("device")))
#define __device__ __attribute__((annotate("device")))
#define __host__ __attribute__((annotate("host")))
#define __shared__
#define __constant__
#define __managed__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(N) __attribute__((aligned(N)))
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define hipLaunchKernelGGL(KERNEL, GRID, BLOCK, BYTES, STREAM, ...) KERNEL(__VA_ARGS__)

#define __VECTORS(NAME, TYPE) \
  typedef struct NAME##2 { TYPE x, y; } NAME##2; \
  typedef struct NAME##3 { TYPE x, y, z; } NAME##3; \
  typedef struct NAME##4 { TYPE x, y, z, w; } NAME##4; \
  NAME##2 make_##NAME##2(TYPE, TYPE) __attribute__((const)); \
  NAME##3 make_##NAME##3(TYPE, TYPE, TYPE) __attribute__((const)); \
  NAME##4 make_##NAME##4(TYPE, TYPE, TYPE, TYPE) __attribute__((const));
__VECTORS(int, int)
__VECTORS(uint, unsigned)
__VECTORS(float, float)
__VECTORS(double, double)

#define __RUNTIME(P, PREFIX, PROPERTIES) \
  typedef int P##Error_t, P##Error; \
  enum { P##Success }; \
  typedef struct P##Stream *P##Stream_t; \
  typedef struct P##Event *P##Event_t; \
  typedef float2 PREFIX##Complex, PREFIX##FloatComplex; \
  typedef double2 PREFIX##DoubleComplex; \
  typedef struct PROPERTIES { \
    char name[256]; \
    size_t totalGlobalMem, totalConstMem, sharedMemPerBlock; \
    int major, minor, multiProcessorCount, warpSize, regsPerBlock, clockRate, \
        maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxThreadsDim[3], \
        maxGridSize[3], computeMode, pciBusID, pciDeviceID, pciDomainID; \
  } PROPERTIES; \
  const char *P##GetErrorString(int) __attribute__((const)); \
  const char *P##GetErrorName(int) __attribute__((const));
__RUNTIME(cuda, cu, cudaDeviceProp)
__RUNTIME(hip, hip, hipDeviceProp_t)

#ifdef __cplusplus
struct dim3 {
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
      : x(x), y(y), z(z) {}
  unsigned x, y, z;
};
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
#endif
#endif

/* What any other name of the toolkit stands for. Nothing is known of the
   type, so it is a union that is too large to overrun. */
extern const int __toolkit_value;
#ifdef __cplusplus
typedef union __toolkit_object {
  __toolkit_object() = default;
  template <class T> __toolkit_object(const T &) __attribute__((nothrow));
  operator int() const __attribute__((pure));
  char bytes[1024];
} __toolkit_type;
template <class... T> int __toolkit_call(T...) __attribute__((nothrow));
#else
typedef void *__toolkit_type;
#endif
# 1 "<built-in>"
)toolkit"

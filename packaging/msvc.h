// Both builds put this before every source file that MSVC or clang-cl compiles.
#ifndef ACTLI_MSVC_H
#define ACTLI_MSVC_H

// Microsoft's headers call much of standard C deprecated.
#ifndef _CRT_SECURE_NO_WARNINGS
#define _CRT_SECURE_NO_WARNINGS
#endif

#ifndef __clang__
// MSVC has no flag that forbids fused multiply-adds in every version.
#pragma fp_contract(off)

// Its headers declare this for C++ only.
typedef double max_align_t;
#endif

#endif

//go:build !purego

#include "textflag.h"

// The product keeps a block of 4 rows and 8 or 4 columns in V0 to V15, a row of a tile in two
// successive registers. Each turn of its loop loads one row of b into V16 to V19, and broadcasts
// four entries of a into V20 to V23.

#define ZERO(p, q, r, s) VEOR p.B16, p.B16, p.B16; VEOR q.B16, q.B16, q.B16; VEOR r.B16, r.B16, r.B16; VEOR s.B16, s.B16, s.B16

#define ENTRIES \
	VLD1R.P (R10)(R4), [V20.D2]; VLD1R.P (R11)(R4), [V21.D2]; VLD1R.P (R12)(R4), [V22.D2]; VLD1R.P (R13)(R4), [V23.D2]

#define SUM(b, p, q, r, s) \
	VFMLA b.D2, V20.D2, p.D2; VFMLA b.D2, V21.D2, q.D2; VFMLA b.D2, V22.D2, r.D2; VFMLA b.D2, V23.D2, s.D2

// ROW writes α times one row of a tile, plus what c holds if asked to, and moves down a row.
#define ROW(p, q) \
	VEOR V16.B16, V16.B16, V16.B16; VEOR V17.B16, V17.B16, V17.B16; \
	CBZ R8, 2(PC); \
	VLD1 (R14), [V16.D2, V17.D2]; \
	VFMLA p.D2, V24.D2, V16.D2; VFMLA q.D2, V24.D2, V17.D2; \
	VST1 [V16.D2, V17.D2], (R14); \
	ADD R5, R14

#define NEXTTILE ADD $32, R0; ADD $32, R2; SUB $4, R7

// func multiplyBand(c, a, b *float64, aRow, aInner, stride, inner, width int, alpha float64, add bool)
TEXT ·multiplyBand(SB), NOSPLIT, $0-73
	MOVD  c+0(FP), R0
	MOVD  a+8(FP), R1
	MOVD  b+16(FP), R2
	MOVD  aRow+24(FP), R3
	MOVD  aInner+32(FP), R4
	MOVD  stride+40(FP), R5
	MOVD  inner+48(FP), R6
	MOVD  width+56(FP), R7
	FMOVD alpha+64(FP), F24
	MOVBU add+72(FP), R8
	VDUP  V24.D[0], V24.D2
	LSL   $3, R3
	LSL   $3, R4
	LSL   $3, R5

block:
	MOVD R1, R10
	ADD  R3, R10, R11
	ADD  R3, R11, R12
	ADD  R3, R12, R13
	MOVD R2, R14
	MOVD R6, R9
	ZERO(V0, V1, V2, V3)
	ZERO(V4, V5, V6, V7)
	ZERO(V8, V9, V10, V11)
	ZERO(V12, V13, V14, V15)
	CMP  $4, R7
	BEQ  loop4

loop8:
	VLD1.P (R14)(R5), [V16.D2, V17.D2, V18.D2, V19.D2]
	ENTRIES
	SUM(V16, V8, V10, V12, V14)
	SUM(V17, V9, V11, V13, V15)
	SUM(V18, V0, V2, V4, V6)
	SUM(V19, V1, V3, V5, V7)
	SUB  $1, R9
	CBNZ R9, loop8
	MOVD R0, R14
	ROW(V8, V9)
	ROW(V10, V11)
	ROW(V12, V13)
	ROW(V14, V15)
	NEXTTILE
	B    last

loop4:
	VLD1.P (R14)(R5), [V16.D2, V17.D2]
	ENTRIES
	SUM(V16, V0, V2, V4, V6)
	SUM(V17, V1, V3, V5, V7)
	SUB  $1, R9
	CBNZ R9, loop4

last:
	MOVD R0, R14
	ROW(V0, V1)
	ROW(V2, V3)
	ROW(V4, V5)
	ROW(V6, V7)
	NEXTTILE
	CBNZ R7, block
	RET

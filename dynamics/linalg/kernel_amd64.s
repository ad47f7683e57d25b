//go:build !purego

#include "textflag.h"

// The product keeps a block of 4 rows and 12, 8 or 4 columns in Y0 to Y11. Each turn of its loop
// loads one row of b into Y12 to Y14 and broadcasts four entries of a through Y15.

#define ZERO(p, q, r, s) VXORPD p, p, p; VXORPD q, q, q; VXORPD r, r, r; VXORPD s, s, s

#define ROW4(entry, p)        VBROADCASTSD entry, Y15; VFMADD231PD Y12, Y15, p
#define ROW8(entry, p, q)     ROW4(entry, p); VFMADD231PD Y13, Y15, q
#define ROW12(entry, p, q, r) ROW8(entry, p, q); VFMADD231PD Y14, Y15, r

#define NEXT(loop) ADDQ R9, AX; ADDQ R10, BX; DECQ CX; JNZ loop

// STORE scales one tile, adds what c holds if asked to, writes it and moves on to the next tile.
#define STORE(p, q, r, s, write) \
	VBROADCASTSD alpha+64(FP), Y15; \
	VMULPD Y15, p, p; VMULPD Y15, q, q; VMULPD Y15, r, r; VMULPD Y15, s, s; \
	CMPB add+72(FP), $0; \
	JEQ write; \
	VADDPD (DI), p, p; VADDPD (DI)(R10*1), q, q; VADDPD (DI)(R10*2), r, r; VADDPD (DI)(R12*1), s, s; \
write: \
	VMOVUPD p, (DI); VMOVUPD q, (DI)(R10*1); VMOVUPD r, (DI)(R10*2); VMOVUPD s, (DI)(R12*1); \
	ADDQ $32, DI; ADDQ $32, SI; SUBQ $4, DX

// func multiplyBand(c, a, b *float64, aRow, aInner, stride, inner, width int, alpha float64, add bool)
TEXT ·multiplyBand(SB), NOSPLIT, $0-73
	MOVQ c+0(FP), DI
	MOVQ b+16(FP), SI
	MOVQ aRow+24(FP), R8
	MOVQ aInner+32(FP), R9
	MOVQ stride+40(FP), R10
	MOVQ width+56(FP), DX
	SHLQ $3, R8
	SHLQ $3, R9
	SHLQ $3, R10
	LEAQ (R8)(R8*2), R11
	LEAQ (R10)(R10*2), R12

block:
	MOVQ a+8(FP), AX
	MOVQ SI, BX
	MOVQ inner+48(FP), CX
	ZERO(Y0, Y1, Y2, Y3)
	CMPQ DX, $4
	JEQ  loop4
	ZERO(Y4, Y5, Y6, Y7)
	CMPQ DX, $8
	JEQ  loop8
	CMPQ DX, $16 // 8 + 8 is quicker than 12 + 4
	JEQ  loop8
	ZERO(Y8, Y9, Y10, Y11)

	PCALIGN $32
loop12:
	VMOVUPD (BX), Y12
	VMOVUPD 32(BX), Y13
	VMOVUPD 64(BX), Y14
	ROW12((AX), Y0, Y4, Y8)
	ROW12((AX)(R8*1), Y1, Y5, Y9)
	ROW12((AX)(R8*2), Y2, Y6, Y10)
	ROW12((AX)(R11*1), Y3, Y7, Y11)
	NEXT(loop12)
	STORE(Y0, Y1, Y2, Y3, first12)
	STORE(Y4, Y5, Y6, Y7, second12)
	STORE(Y8, Y9, Y10, Y11, third12)
	JNZ block
	JMP done

	PCALIGN $32
loop8:
	VMOVUPD (BX), Y12
	VMOVUPD 32(BX), Y13
	ROW8((AX), Y0, Y4)
	ROW8((AX)(R8*1), Y1, Y5)
	ROW8((AX)(R8*2), Y2, Y6)
	ROW8((AX)(R11*1), Y3, Y7)
	NEXT(loop8)
	STORE(Y0, Y1, Y2, Y3, first8)
	STORE(Y4, Y5, Y6, Y7, second8)
	JNZ block
	JMP done

	PCALIGN $32
loop4:
	VMOVUPD (BX), Y12
	ROW4((AX), Y0)
	ROW4((AX)(R8*1), Y1)
	ROW4((AX)(R8*2), Y2)
	ROW4((AX)(R11*1), Y3)
	NEXT(loop4)
	STORE(Y0, Y1, Y2, Y3, first4)

done:
	VZEROUPPER
	RET

// func transposeTiles(dst, src *float64, dstStride, srcStride, width int)
TEXT ·transposeTiles(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ dstStride+16(FP), R8
	MOVQ srcStride+24(FP), R9
	MOVQ width+32(FP), DX
	SHLQ $3, R8
	SHLQ $3, R9
	LEAQ (R8)(R8*2), R10
	LEAQ (R9)(R9*2), R11

tile:
	VMOVUPD    (SI), Y0
	VMOVUPD    (SI)(R9*1), Y1
	VMOVUPD    (SI)(R9*2), Y2
	VMOVUPD    (SI)(R11*1), Y3
	VUNPCKLPD  Y1, Y0, Y4
	VUNPCKHPD  Y1, Y0, Y5
	VUNPCKLPD  Y3, Y2, Y6
	VUNPCKHPD  Y3, Y2, Y7
	VPERM2F128 $0x20, Y6, Y4, Y0
	VPERM2F128 $0x20, Y7, Y5, Y1
	VPERM2F128 $0x31, Y6, Y4, Y2
	VPERM2F128 $0x31, Y7, Y5, Y3
	VMOVUPD    Y0, (DI)
	VMOVUPD    Y1, (DI)(R8*1)
	VMOVUPD    Y2, (DI)(R8*2)
	VMOVUPD    Y3, (DI)(R10*1)
	ADDQ       $32, SI
	LEAQ       (DI)(R8*4), DI
	SUBQ       $4, DX
	JNZ        tile
	VZEROUPPER
	RET

// func addExtendedTiles(high, low, rowHigh, rowLow *float64, factorHigh, factorLow float64, width int)
TEXT ·addExtendedTiles(SB), NOSPLIT, $0-56
	MOVQ         high+0(FP), DI
	MOVQ         low+8(FP), DX
	MOVQ         rowHigh+16(FP), SI
	MOVQ         rowLow+24(FP), BX
	VBROADCASTSD factorHigh+32(FP), Y0
	VBROADCASTSD factorLow+40(FP), Y1
	MOVQ         width+48(FP), CX
	XORQ         AX, AX

next:
	VMOVUPD     (SI)(AX*8), Y2
	VMULPD      Y0, Y2, Y3     // the product
	VMOVAPD     Y3, Y4
	VFMSUB231PD Y0, Y2, Y4     // its rounding error
	VFMADD231PD Y1, Y2, Y4
	TESTQ       BX, BX
	JZ          sum
	VFMADD231PD (BX)(AX*8), Y0, Y4

sum:
	VMOVUPD (DI)(AX*8), Y5
	VADDPD  Y3, Y5, Y6     // the sum
	VSUBPD  Y5, Y6, Y7     // its part from the product
	VSUBPD  Y7, Y3, Y3
	VSUBPD  Y7, Y6, Y7
	VSUBPD  Y7, Y5, Y5
	VADDPD  Y3, Y5, Y5     // its rounding error
	VADDPD  Y4, Y5, Y5
	VADDPD  (DX)(AX*8), Y5, Y5
	VMOVUPD Y6, (DI)(AX*8)
	VMOVUPD Y5, (DX)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     next
	VZEROUPPER
	RET

// func dotTiles(a, b *float64, count int) float64
TEXT ·dotTiles(SB), NOSPLIT, $0-32
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ count+16(FP), CX
	ZERO(Y0, Y1, Y2, Y3)

next:
	VMOVUPD     (SI), Y4
	VMOVUPD     32(SI), Y5
	VMOVUPD     64(SI), Y6
	VMOVUPD     96(SI), Y7
	VFMADD231PD (DI), Y4, Y0
	VFMADD231PD 32(DI), Y5, Y1
	VFMADD231PD 64(DI), Y6, Y2
	VFMADD231PD 96(DI), Y7, Y3
	ADDQ        $128, SI
	ADDQ        $128, DI
	SUBQ        $16, CX
	JNZ         next
	VADDPD       Y1, Y0, Y0
	VADDPD       Y3, Y2, Y2
	VADDPD       Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPD       X1, X0, X0
	VHADDPD      X0, X0, X0
	VMOVSD       X0, ret+24(FP)
	VZEROUPPER
	RET

#define ADD(at, y) VMULPD at(SI), Y0, y; VADDPD at(DI), y, y; VMOVUPD y, at(DI)

// func addTiles(dst, src *float64, alpha float64, count int)
TEXT ·addTiles(SB), NOSPLIT, $0-32
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	VBROADCASTSD alpha+16(FP), Y0
	MOVQ         count+24(FP), CX

next:
	ADD(0, Y1)
	ADD(32, Y2)
	ADD(64, Y3)
	ADD(96, Y4)
	ADDQ $128, SI
	ADDQ $128, DI
	SUBQ $16, CX
	JNZ  next
	VZEROUPPER
	RET

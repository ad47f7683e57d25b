//go:build !purego

#include "textflag.h"

// The product keeps a block of 4 rows and one to five vectors of 8 columns in Z0 to Z19, a vector's
// four rows in successive registers. Each turn of its loop broadcasts four entries of a into Z20 to
// Z23. K1 masks a block's last vector, which may hold one tile only. The sums are those of the
// AVX2 kernel, in the same order, so the two agree to the bit.

#define ZERO(p, q, r, s) VPXORQ p, p, p; VPXORQ q, q, q; VPXORQ r, r, r; VPXORQ s, s, s

#define ENTRIES \
	VBROADCASTSD (AX), Z20; VBROADCASTSD (AX)(R8*1), Z21; VBROADCASTSD (AX)(R8*2), Z22; VBROADCASTSD (AX)(R11*1), Z23

#define SUM(p, q, r, s) \
	VFMADD231PD Z24, Z20, p; VFMADD231PD Z24, Z21, q; VFMADD231PD Z24, Z22, r; VFMADD231PD Z24, Z23, s

#define WHOLE(at, p, q, r, s) VMOVUPD at(BX), Z24; SUM(p, q, r, s)
#define LAST(at, p, q, r, s)  VMOVUPD.Z at(BX), K1, Z24; SUM(p, q, r, s)

#define NEXT(loop) ADDQ R9, AX; ADDQ R10, BX; DECQ CX; JNZ loop

// STORE scales one vector, adds what c holds if asked to, writes it and moves on to the next.
#define STORE(p, q, r, s, mask, write) \
	VMULPD Z25, p, p; VMULPD Z25, q, q; VMULPD Z25, r, r; VMULPD Z25, s, s; \
	CMPB add+72(FP), $0; \
	JEQ write; \
	VADDPD (DI), p, mask, p; VADDPD (DI)(R10*1), q, mask, q; VADDPD (DI)(R10*2), r, mask, r; VADDPD (DI)(R12*1), s, mask, s; \
write: \
	VMOVUPD p, mask, (DI); VMOVUPD q, mask, (DI)(R10*1); VMOVUPD r, mask, (DI)(R10*2); VMOVUPD s, mask, (DI)(R12*1); \
	ADDQ $64, DI; ADDQ $64, SI; SUBQ $8, DX

// func multiplyBand512(c, a, b *float64, aRow, aInner, stride, inner, width int, alpha float64, add bool)
TEXT ·multiplyBand512(SB), NOSPLIT, $0-73
	MOVQ         c+0(FP), DI
	MOVQ         b+16(FP), SI
	MOVQ         aRow+24(FP), R8
	MOVQ         aInner+32(FP), R9
	MOVQ         stride+40(FP), R10
	MOVQ         width+56(FP), DX
	VBROADCASTSD alpha+64(FP), Z25
	SHLQ         $3, R8
	SHLQ         $3, R9
	SHLQ         $3, R10
	LEAQ         (R8)(R8*2), R11
	LEAQ         (R10)(R10*2), R12
	KXNORB       K0, K0, K1
	KXNORB       K0, K0, K2

block:
	MOVQ a+8(FP), AX
	MOVQ SI, BX
	MOVQ inner+48(FP), CX
	ZERO(Z0, Z1, Z2, Z3)
	ZERO(Z4, Z5, Z6, Z7)
	ZERO(Z8, Z9, Z10, Z11)
	ZERO(Z12, Z13, Z14, Z15)
	ZERO(Z16, Z17, Z18, Z19)
	CMPQ DX, $48
	JGT  loop5
	CMPQ DX, $40 // 4 + 2 vectors are quicker than 5 + 1
	JGT  loop4
	TESTQ $4, DX
	JZ   choose
	KSHIFTRB $4, K2, K1

choose:
	CMPQ DX, $8
	JLE  loop1
	CMPQ DX, $16
	JLE  loop2
	CMPQ DX, $24
	JLE  loop3
	CMPQ DX, $32
	JLE  loop4

	PCALIGN $32
loop5:
	ENTRIES
	WHOLE(0, Z0, Z1, Z2, Z3)
	WHOLE(64, Z4, Z5, Z6, Z7)
	WHOLE(128, Z8, Z9, Z10, Z11)
	WHOLE(192, Z12, Z13, Z14, Z15)
	LAST(256, Z16, Z17, Z18, Z19)
	NEXT(loop5)
	STORE(Z0, Z1, Z2, Z3, K2, first5)
	STORE(Z4, Z5, Z6, Z7, K2, second5)
	STORE(Z8, Z9, Z10, Z11, K2, third5)
	STORE(Z12, Z13, Z14, Z15, K2, fourth5)
	STORE(Z16, Z17, Z18, Z19, K1, fifth5)
	JGT block
	JMP done

	PCALIGN $32
loop4:
	ENTRIES
	WHOLE(0, Z0, Z1, Z2, Z3)
	WHOLE(64, Z4, Z5, Z6, Z7)
	WHOLE(128, Z8, Z9, Z10, Z11)
	LAST(192, Z12, Z13, Z14, Z15)
	NEXT(loop4)
	STORE(Z0, Z1, Z2, Z3, K2, first4)
	STORE(Z4, Z5, Z6, Z7, K2, second4)
	STORE(Z8, Z9, Z10, Z11, K2, third4)
	STORE(Z12, Z13, Z14, Z15, K1, fourth4)
	JGT block
	JMP done

	PCALIGN $32
loop3:
	ENTRIES
	WHOLE(0, Z0, Z1, Z2, Z3)
	WHOLE(64, Z4, Z5, Z6, Z7)
	LAST(128, Z8, Z9, Z10, Z11)
	NEXT(loop3)
	STORE(Z0, Z1, Z2, Z3, K2, first3)
	STORE(Z4, Z5, Z6, Z7, K2, second3)
	STORE(Z8, Z9, Z10, Z11, K1, third3)
	JMP done

	PCALIGN $32
loop2:
	ENTRIES
	WHOLE(0, Z0, Z1, Z2, Z3)
	LAST(64, Z4, Z5, Z6, Z7)
	NEXT(loop2)
	STORE(Z0, Z1, Z2, Z3, K2, first2)
	STORE(Z4, Z5, Z6, Z7, K1, second2)
	JMP done

	PCALIGN $32
loop1:
	ENTRIES
	LAST(0, Z0, Z1, Z2, Z3)
	NEXT(loop1)
	STORE(Z0, Z1, Z2, Z3, K1, first1)

done:
	VZEROUPPER
	RET

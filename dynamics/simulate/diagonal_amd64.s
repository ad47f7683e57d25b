//go:build !purego

#include "textflag.h"

// func stepDiagonal(x, v, sum, lambdas, noise *float64, count int, method dynamics.Parameters, sigma float64)
TEXT ·stepDiagonal(SB), NOSPLIT, $0-80
	MOVQ         x+0(FP), DI
	MOVQ         v+8(FP), SI
	MOVQ         sum+16(FP), DX
	MOVQ         lambdas+24(FP), BX
	MOVQ         noise+32(FP), R8
	MOVQ         count+40(FP), CX
	VBROADCASTSD method_Alpha+48(FP), Y10
	VBROADCASTSD method_Beta+56(FP), Y11
	VBROADCASTSD method_Gamma+64(FP), Y12
	VBROADCASTSD sigma+72(FP), Y13
	XORQ         AX, AX

next:
	VMOVUPD (DI)(AX*8), Y0
	VMOVUPD (SI)(AX*8), Y1
	VMULPD  Y12, Y1, Y2
	VADDPD  Y0, Y2, Y2          // the point ahead
	VMULPD  (BX)(AX*8), Y2, Y2  // the gradient
	VMULPD  Y10, Y2, Y2
	VMULPD  (R8)(AX*8), Y13, Y3 // the kick
	VMULPD  Y11, Y1, Y1
	VADDPD  Y3, Y1, Y1
	VSUBPD  Y2, Y1, Y1          // the move
	VADDPD  Y1, Y0, Y0
	VMOVUPD Y0, (DI)(AX*8)
	VMOVUPD Y1, (SI)(AX*8)
	VMULPD  Y0, Y0, Y0
	VADDPD  (DX)(AX*8), Y0, Y0
	VMOVUPD Y0, (DX)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     next
	VZEROUPPER
	RET

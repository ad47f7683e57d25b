//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The eight lanes of a row fill two registers, and take 64 bytes.

// func multiplyRows(w, u *across, starts, columns *int32, values *float64, first, end int, p, q, dot *across)
TEXT ·multiplyRows(SB), NOSPLIT, $0-80
	MOVQ    w+0(FP), DI
	MOVQ    u+8(FP), SI
	MOVQ    starts+16(FP), R8
	MOVQ    columns+24(FP), R9
	MOVQ    values+32(FP), R10
	MOVQ    first+40(FP), BX
	MOVQ    end+48(FP), R11
	MOVQ    p+56(FP), AX
	VMOVUPD (AX), Y8
	VMOVUPD 32(AX), Y9
	MOVQ    q+64(FP), AX
	VMOVUPD (AX), Y10
	VMOVUPD 32(AX), Y11
	VXORPD  Y12, Y12, Y12
	VXORPD  Y13, Y13, Y13
	MOVL    (R8)(BX*4), CX

row:
	MOVL   4(R8)(BX*4), DX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1

	PCALIGN $32
entry:
	MOVL         (4*const_prefetched)(R9)(CX*4), R12
	MOVL         (R9)(CX*4), AX
	SHLQ         $6, R12
	SHLQ         $6, AX
	PREFETCHT0   (SI)(R12*1)
	PREFETCHNTA  1024(R10)(CX*8) // the values are used once, and should not push u out of the cache
	VBROADCASTSD (R10)(CX*8), Y2
	VFMADD231PD  (SI)(AX*1), Y2, Y0
	VFMADD231PD  32(SI)(AX*1), Y2, Y1
	INCQ         CX
	CMPQ         CX, DX
	JLT          entry

	MOVQ         BX, AX
	SHLQ         $6, AX
	VMULPD       Y8, Y0, Y0
	VMULPD       Y9, Y1, Y1
	VFNMADD231PD (DI)(AX*1), Y10, Y0
	VFNMADD231PD 32(DI)(AX*1), Y11, Y1
	VMOVUPD      Y0, (DI)(AX*1)
	VMOVUPD      Y1, 32(DI)(AX*1)
	VFMADD231PD  (SI)(AX*1), Y0, Y12
	VFMADD231PD  32(SI)(AX*1), Y1, Y13
	INCQ         BX
	CMPQ         BX, R11
	JLT          row

	MOVQ    dot+72(FP), AX
	VMOVUPD Y12, (AX)
	VMOVUPD Y13, 32(AX)
	VZEROUPPER
	RET

// func subtractRows(w, u *across, mix *float64, rows int, p *across, into *sketch, square *across)
TEXT ·subtractRows(SB), NOSPLIT, $0-56
	MOVQ    w+0(FP), DI
	MOVQ    u+8(FP), SI
	MOVQ    mix+16(FP), R8
	MOVQ    rows+24(FP), CX
	MOVQ    p+32(FP), AX
	MOVQ    into+40(FP), R9
	VMOVUPD (AX), Y8
	VMOVUPD 32(AX), Y9
	VXORPD  Y12, Y12, Y12
	VXORPD  Y13, Y13, Y13
	XORQ    BX, BX

row:
	VMOVUPD      (DI), Y0
	VMOVUPD      32(DI), Y1
	VFNMADD231PD (SI), Y8, Y0
	VFNMADD231PD 32(SI), Y9, Y1
	VMOVUPD      Y0, (DI)
	VMOVUPD      Y1, 32(DI)
	VFMADD231PD  Y0, Y0, Y12
	VFMADD231PD  Y1, Y1, Y13
	VBROADCASTSD (R8), Y2
	VFMADD213PD  (R9)(BX*1), Y2, Y0
	VFMADD213PD  32(R9)(BX*1), Y2, Y1
	VMOVUPD      Y0, (R9)(BX*1)
	VMOVUPD      Y1, 32(R9)(BX*1)
	ADDQ         $64, BX
	ANDQ         $(64*const_buckets-1), BX
	ADDQ         $64, DI
	ADDQ         $64, SI
	ADDQ         $8, R8
	DECQ         CX
	JNZ          row

	MOVQ    square+48(FP), AX
	VMOVUPD Y12, (AX)
	VMOVUPD Y13, 32(AX)
	VZEROUPPER
	RET

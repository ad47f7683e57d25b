"""Writes the .npz files in this folder with NumPy and SciPy themselves."""
import numpy as np
from scipy import sparse

H = np.array([[4.0, -1, 0, 2], [-1, 5, 0, 0], [0, 0, 6, -3], [2, 0, -3, 7]])
for form in "csr", "csc", "coo", "dia":
    sparse.save_npz(f"matrix-{form}.npz", sparse.csr_matrix(H).asformat(form))
sparse.save_npz("matrix-bsr.npz", sparse.bsr_array(H.astype(np.float32), blocksize=(2, 1)), compressed=False)
i, j = H.nonzero()
sparse.save_npz("matrix-halves.npz", sparse.coo_array((np.tile(H[i, j] / 2, 2), (np.tile(i, 2), np.tile(j, 2)))))
np.savez("matrix-dense.npz", H.astype(np.int32))
np.savez_compressed("plant.npz", A=np.asfortranarray([[1, 0.1], [0, 1]]), B=[0, 0.1], C=[[1, 0]], D=np.zeros((1, 1)),
                    Q=[1, 2], R=0.5, dt=0.1, time="discrete")

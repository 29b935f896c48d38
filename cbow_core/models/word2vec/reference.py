"""One step of CBOW in plain NumPy. The tests hold the app's own numbers to it."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def cbow_step(w_in: Array, w_out: Array, context: list[int], target: int, rate: float) -> dict[str, Array]:
    """W_in is V×d, with a row for each word. W_out is d×V, with a column for each word."""
    words, C = len(w_in), len(context)
    x = np.bincount(context, minlength=words)  # how often each word is in the context
    y = np.bincount([target], minlength=words)  # 1 for the target, and 0 for the others

    # Forward: make a prediction.
    h = w_in[context].sum(axis=0) / C  # the mean of the context words' rows
    u = h @ w_out  # a score for each word
    exp_u = np.exp(u - u.max())  # the shift changes no p, and keeps exp from overflowing
    p = exp_u / exp_u.sum()  # the softmax
    loss = -np.log(p[target])

    # Backward: find the gradients.
    error = p - y  # ∂L/∂u
    grad_w_out = np.outer(h, error)
    grad_h = w_out @ error
    grad_w_in = np.outer(x, grad_h / C)

    # Update: subtract learning rate × gradient.
    w_out_new = w_out - rate * grad_w_out
    w_in_new = w_in - rate * grad_w_in

    return {
        "h": h, "u": u, "p": p, "loss": loss,
        "error": error, "grad_w_out": grad_w_out, "grad_h": grad_h, "grad_w_in": grad_w_in,
        "w_out_new": w_out_new, "w_in_new": w_in_new,
    }  # fmt: skip

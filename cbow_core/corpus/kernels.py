"""The compiled copy of a step, in float32. The only module that imports numba; tests hold it to the Trace.

A stretch of text is first turned into steps, which are then taken. So the rows that a later step needs can
be fetched from memory while this one is worked. W_out has a row here, not a column, for each word or fork.

It is all one file because numba renews its cached machine code only when a function's own file changes.
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import extending, types

from cbow_core.corpus.reading import END, Ids
from cbow_core.corpus.tables import LINE, LOOK_AHEAD, Floats, Recipe, Steps

Function = TypeVar("Function", bound=Callable[..., Any])
# An unsigned index spares numba its check for one that counts from the end.
u64 = np.uint64
f32: Any = np.float32
cgutils: Any = numba.core.cgutils
models: Any = extending.models


def _compiled(function: Function) -> Function:
    # Without _nrt=False, every call would count references to each of its arrays.
    options: Any = {"nogil": True, "error_model": "numpy", "_nrt": False, "forceinline": True}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # no folder to keep the machine code in
        return cast(Function, numba.njit(**options)(function))


def _inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """From the types of its arguments, the function gives its signature and a builder of LLVM code."""
    return cast(Callable[..., Any], extending.intrinsic(function))


# Sixteen numbers as one value, which LLVM fits to the processor's vector registers. This is as fast as
# compiling for one fixed dimension, and needs no new compilation when the dimension changes.

_VECTOR = ir.VectorType(ir.FloatType(), LINE)
_ANY_ORDER = ("reassoc", "contract", "nsz")


class _LineType(types.Type):
    pass


_LINE = _LineType("Line")
extending.register_model(_LineType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Of matrix[row, column], the first three arguments."""
    kind = signature.args[0]
    matrix = context.make_array(kind)(context, builder, arguments[0])
    index = [context.cast(builder, arguments[place], signature.args[place], types.intp) for place in (1, 2)]
    return builder.bitcast(
        cgutils.get_item_pointer(context, builder, kind, matrix, index), _VECTOR.as_pointer()
    )


def _llvm(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, arguments, fastmath=_ANY_ORDER if result != ir.VoidType() else ())


@_inlined
def _load(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    return _LINE(matrix, row, column), lambda *call: call[1].load(_address(*call), align=4)


@_inlined
def _store(_: Any, matrix: Any, row: Any, column: Any, line: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, signature, arguments), align=4)

    return types.void(matrix, row, column, line), build


@_inlined
def _prefetch(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, arguments), cgutils.voidptr_t)
        to_read, keep_near, data = map(cgutils.int32_t, (0, 3, 1))
        _llvm(builder, "llvm.prefetch.p0", ir.VoidType(), address, to_read, keep_near, data)

    return types.void(matrix, row, column), build


@_inlined
def _repeated(_: Any, number: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], cgutils.int32_t(0))
        return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, LINE)(None))

    return _LINE(types.float32), build


@_inlined
def _plus_product(_: Any, total: Any, a: Any, b: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fadd(arguments[0], builder.fmul(*arguments[1:], flags=_ANY_ORDER), flags=_ANY_ORDER)

    return _LINE(total, a, b), build


@_inlined
def _sum(_: Any, line: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        number = ir.FloatType()
        return _llvm(builder, f"llvm.vector.reduce.fadd.v{LINE}f32", number, number(0), arguments[0])

    return types.float32(line), build


# Taking steps. Each kernel updates the weights and gives the sum of the steps' losses.


@_compiled
def _hidden(w_in: Floats, inputs: Ids, first: int, last: int, h: Floats) -> None:
    """h[0] = the mean of the rows inputs[first:last]"""
    share, coming = _repeated(f32(1) / f32(last - first)), inputs[u64(last + LOOK_AHEAD - 1)]
    for column in range(0, w_in.shape[1], LINE):
        line = _repeated(0)
        for place in range(u64(first), u64(last)):
            line = _plus_product(line, share, _load(w_in, inputs[place], column))
        _store(h, 0, column, line)
        _prefetch(w_in, coming, column)


@_compiled
def _score(w_out: Floats, row: int, coming: int, h: Floats) -> Any:
    """h[0] · w_out[row]"""
    line = _repeated(0)
    for column in range(0, w_out.shape[1], LINE):
        line = _plus_product(line, _load(h, 0, column), _load(w_out, row, column))
        _prefetch(w_out, coming, column)
    return _sum(line)


@_compiled
def _add(matrix: Floats, row: int, column: int, factor: float, line: Any) -> None:
    _store(matrix, row, column, _plus_product(_load(matrix, row, column), _repeated(factor), line))


@_compiled
def sigmoid_steps(
    w_in: Floats, w_out: Floats, steps: Steps, rates: Floats, h: Floats, scores: Floats
) -> float:
    """Negative sampling and hierarchical softmax: a few yes-or-no decisions a step."""
    inputs, input_starts, scored, y, score_starts = steps
    loss, chance = 0.0, 1.0
    for step in range(len(rates)):
        _hidden(w_in, inputs, input_starts[step], input_starts[step + 1], h)
        first, last = u64(score_starts[step]), u64(score_starts[step + 1])
        for place in range(first, last):
            scores[place - first] = _score(w_out, scored[place], scored[place + u64(LOOK_AHEAD)], h)
        for place in range(first, last):
            sign = f32(2) * y[place] - f32(1)
            right = f32(1) / (f32(1) + math.exp(-sign * scores[place - first]))
            chance *= right  # a logarithm of many chances at once is cheaper than one of each
            scores[place - first] = rates[step] * sign * (f32(1) - right)  # −rate × error
        if chance < 1e-100:
            loss, chance = loss - math.log(chance), 1.0
        for column in range(0, w_in.shape[1], LINE):
            line, move = _load(h, 0, column), _repeated(0)
            for place in range(first, last):
                factor, old = _repeated(scores[place - first]), _load(w_out, scored[place], column)
                move = _plus_product(move, factor, old)
                _store(w_out, scored[place], column, _plus_product(old, factor, line))
            for place in range(u64(input_starts[step]), u64(input_starts[step + 1])):
                _add(w_in, inputs[place], column, f32(1), move)
    return loss - math.log(chance)


@_compiled
def softmax_steps(
    w_in: Floats, w_out: Floats, steps: Steps, rates: Floats, h: Floats, scores: Floats
) -> float:
    """The full softmax: every word is scored at every step."""
    inputs, input_starts, scored, _, score_starts = steps
    loss = 0.0
    for step in range(len(rates)):
        _hidden(w_in, inputs, input_starts[step], input_starts[step + 1], h)
        predicted, top, total = scored[score_starts[step]], f32(-np.inf), 0.0
        for word in range(len(w_out)):
            scores[word] = _score(w_out, word, word, h)
            top = max(top, scores[word])
        loss += top - scores[predicted]
        for word in range(len(w_out)):
            # Far below the top, e^u would be a subnormal number, and those are very slow.
            scores[word] = math.exp(max(scores[word] - top, f32(-40)))
            total += scores[word]
        loss += math.log(total)
        scores[predicted] -= total
        for column in range(0, w_in.shape[1], LINE):
            _store(h, 1, column, _repeated(0))  # the second row of h collects its move
        for word in range(len(w_out)):
            factor = f32(-rates[step] / total) * scores[word]
            for column in range(0, w_in.shape[1], LINE):
                _add(h, 1, column, factor, _load(w_out, word, column))
                _add(w_out, word, column, factor, _load(h, 0, column))
        for place in range(input_starts[step], input_starts[step + 1]):
            for column in range(0, w_in.shape[1], LINE):
                _add(w_in, inputs[place], column, f32(1), _load(h, 1, column))
    return loss


# Drawing steps.

# The predicted word is never its own negative. Where it fills nearly all the text, the search gives up.
_TRIES = 100


@_compiled
def _chance(key: int, index: int) -> Any:
    """64 random bits, fixed by the key and the index (SplitMix64)."""
    bits = u64(key) + u64(index) * u64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> u64(30))) * u64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> u64(27))) * u64(0x94D049BB133111EB)
    return bits ^ (bits >> u64(31))


@_compiled
def _below(bits: Any, bound: int) -> Any:
    """A whole number from 0 to bound − 1, from the low half of the bits."""
    return np.int64(((bits & u64(0xFFFFFFFF)) * u64(bound)) >> u64(32))


@_compiled
def subsample(ids: Ids, keep: Any, key: int, start: int, stop: int, window: int, kept: Ids) -> int:
    """Put into `kept` what subsampling leaves of ids[start:stop], with `window` more on either side.

    Whether a word stays depends only on the key and its place, so neighbouring stretches agree.
    Gives the number that came from the stretch itself.
    """
    at, place = window - 1, start - 1
    while at >= 0:
        kept[at] = word = ids[place] if place >= 0 else END
        at -= _chance(key, place) >> u64(33) < keep[word]
        place -= 1
    at = window
    for place in range(start, stop):
        kept[u64(at)] = word = ids[u64(place)]
        at += _chance(key, place) >> u64(33) < keep[word]
    count, place = at - window, stop
    while at < count + 2 * window:
        kept[at] = word = ids[place] if place < len(ids) else END
        at += _chance(key, place) >> u64(33) < keep[word]
        place += 1
    return count


@_compiled
def draw_steps(recipe: Recipe, key: int, kept: Ids, words: int, steps: Steps) -> int:
    """Fill `steps` from what `subsample` left, and give their number."""
    starts, rows, y = recipe.answers
    window, noise = recipe.window, recipe.noise
    count = fed = scored = draws = 0
    for centre in range(window, window + words):
        word = kept[u64(centre)]
        left = right = 0
        for offset in range(window):  # loops of a fixed length, so that the processor foresees their end
            left += (left == offset) & (kept[u64(centre - offset - 1)] != END)
            right += (right == offset) & (kept[u64(centre + offset + 1)] != END)
        reach = 1 + _below(_chance(key, ~centre), window)
        left, context = min(left, reach), min(left, reach) + min(right, reach)
        if word == END or context == 0:
            continue
        for offset in range(2 * window):
            steps.inputs[u64(fed + offset)] = kept[u64(centre - left + offset + (offset >= left))]
        for _ in range(context if recipe.skipgram else 1):
            predicted = word
            if recipe.skipgram:  # a step for each pair, with the two words' parts swapped
                predicted, steps.inputs[u64(fed)] = steps.inputs[u64(fed)], word
            fed += 1 if recipe.skipgram else context
            for place in range(u64(starts[u64(predicted)]), u64(starts[u64(predicted + 1)])):
                steps.scored[u64(scored)], steps.y[u64(scored)] = rows[place], y[place]
                scored += 1
            for _ in range(recipe.negative):
                for _ in range(_TRIES):
                    bits, draws = _chance(key, draws), draws + 1
                    row = u64(_below(bits, len(noise)))
                    alias = noise[row, 1]
                    negative = np.uint32(row) if bits >> u64(33) < noise[row, 0] else alias
                    if negative != predicted:
                        steps.scored[u64(scored)], steps.y[u64(scored)] = negative, 0
                        scored += 1
                        break
            count += 1
            steps.input_starts[u64(count)], steps.score_starts[u64(count)] = fed, scored
    return count

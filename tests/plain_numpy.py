"""The paper's equations for one record, in loops. It imports nothing from hmgen, and takes its weights."""

import numpy as np

END = 2


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def softmax(x):
    return np.exp(x) / np.exp(x).sum()


def lstm(gates, c):
    i, f, g, o = gates.reshape(4, -1)
    c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
    return sigmoid(o) * np.tanh(c), c


def embed_values(p, values, roles, spellings):
    vectors = {}
    for value in set(values):
        slots = [i for i, held in enumerate(values) if held == value]
        if "entities" in p:
            vectors[value] = p["entities"][spellings[slots[0]][0]]
        else:
            spelling = np.concatenate([p["spellings"][k] for k in spellings[slots[0]]])
            role = sum(np.concatenate([p["roles"][k] for k in roles[i]]) for i in slots)
            vectors[value] = (
                np.concatenate([0.3 * spelling, role]) @ p["values"]["kernel"] + p["values"]["bias"]
            )
    return vectors


def forward(name, p, question, question_values, keys, values, roles, spellings, targets):
    """Returns P(word) and P(slot) at each step, and the loss. No argument is padded."""
    split = name.startswith("hs-")
    has_history = name.endswith(("attnhist", "cumuattn"))
    e = p["encoder"]
    zero = np.zeros(p["words"].shape[1])

    def weights(which, q, X):
        scores = [p[f"{which}_v"] @ np.tanh(q @ p[f"{which}_W"] + x @ p[f"{which}_U"]) for x in X]
        return softmax(np.array(scores))

    def attn(which, q, X):
        return sum((a * x for a, x in zip(weights(which, q, X), X, strict=True)), zero)

    def split_state(h):
        return (h @ p["W_n"], h @ p["W_k"], h @ p["W_v"]) if split else (h, h, h)

    vectors = embed_values(e, values, roles, spellings)
    mK, mV = [e["keys"][key] for key in keys], [vectors[value] for value in values]
    if "roles" in e:
        mK = [k + e["ranked_keys"][ids[0]] for k, ids in zip(mK, roles, strict=True)]
    S, s, c = [], zero, zero
    for word, value in zip(question, question_values, strict=True):
        q = e["question_words"][word] + vectors.get(value, zero)
        s, c = lstm(q @ e["lstm_input"] + s @ e["lstm_state"] + e["lstm_bias"], c)
        S.append(s)
    h_0 = np.concatenate([s, sum(mK, zero) / max(len(mK), 1), sum(mV, zero) / max(len(mV), 1)])
    h, c = (h_0 @ e[start]["kernel"] + e[start]["bias"] for start in ("start_h", "start_c"))

    past, a, previous, said = [], np.zeros(len(keys)), END, set()
    P_words, P_slots, loss = [], [], 0.0
    for target in targets:
        x = p["words"][previous] if previous >= 0 else vectors[-previous - 1]
        past.append(split_state(h))
        _, hK, hV = past[-1]
        cH = []
        if has_history:
            for part, which in enumerate(("cHN", "cHK", "cHV") if split else ("cH",)):
                cH.append(attn(which, h, [states[part] for states in past]))
        in_query = cH if name == "hs-cumuattn" else []
        cMK = attn("cMK", np.concatenate([hK, *in_query]), mK)
        cMV = attn("cMV", np.concatenate([hV, *in_query]), mV)
        inputs = [x, attn("cQ", h, S), *cH, cMK, cMV]
        if name == "checklist":
            m = [np.concatenate([k, v]) @ p["W_m"] for k, v in zip(mK, mV, strict=True)]
            new, used = [(1 - a[i]) * m[i] for i in range(len(m))], [a[i] * m[i] for i in range(len(m))]
            inputs.append(sum(new, zero))
        h, c = lstm(np.concatenate([*inputs, h]) @ p["lstm"] + p["lstm_bias"], c)
        hN, hK, hV = split_state(h)
        pN = softmax(hN @ p["W_words"] + p["b_words"])
        if name == "checklist":
            f = softmax(h @ p["W_f"] + p["b_f"]) if keys else np.array([1.0, 0, 0])
            pNew, pUsed = weights("pNew", h, new), weights("pUsed", h, used)
            P_word, P_slot = f[0] * pN, f[1] * pNew + f[2] * pUsed
            a = np.minimum(1, a + f[1] * pNew)
            P_label = f[0] if target >= 0 else f[2] if target in said else f[1]
        else:
            g = sigmoid(h @ p["W_g"] + p["b_g"])[0] if keys else 1.0
            P_word, P_slot = g * pN, (1 - g) * (weights("pMK", hK, mK) + weights("pMV", hV, mV)) / 2
            P_label = g if target >= 0 else 1 - g
        holders = [i for i, value in enumerate(values) if value == -target - 1]
        loss -= np.log(P_word[target] if target >= 0 else P_slot[holders].sum()) + np.log(P_label)
        P_words.append(P_word)
        P_slots.append(P_slot)
        previous = target
        said.add(target)
    return np.array(P_words), np.array(P_slots), loss

"""A BERT or RoBERTa classifier that skips the work its answer does not depend on.

The tokens of a batch lie end to end, so none is padding, and the last layer is computed only
for each input's first token, the one that the head reads.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

_ARCHITECTURES = {
    "BertForSequenceClassification",
    "RobertaForSequenceClassification",
    "XLMRobertaForSequenceClassification",
}


def can_pack(model: Any) -> bool:
    return type(model).__name__ in _ARCHITECTURES and not model.config.is_decoder


class PackedClassifier(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        body = model.base_model
        self.embeddings = body.embeddings
        heads = model.config.num_attention_heads
        self.layers = nn.ModuleList(_Layer(layer, heads) for layer in body.encoder.layer)
        self.head = nn.Sequential(body.pooler or nn.Identity(), model.classifier)
        self._last = (body.encoder.layer[-1],)  # a tuple keeps it out of an exported graph
        self.eval()

    def forward(self, input_ids: Tensor, token_type_ids: Tensor | None = None) -> Tensor:
        """The logits of one input, in a form that can be exported."""
        hidden = self.embeddings(input_ids=input_ids, token_type_ids=token_type_ids)
        hidden = hidden[0]
        for layer in self.layers:
            hidden = layer(hidden, None, first_only=layer is self.layers[-1])
        return self.head(hidden[:, None])

    def classify_batch(
        self, input_ids: Tensor, attention_mask: Tensor, token_type_ids: Tensor | None = None
    ) -> Tensor:
        """The logits of inputs that are padded on the right."""
        hidden = self.embeddings(input_ids=input_ids, token_type_ids=token_type_ids)
        hidden, lengths = hidden[attention_mask.bool()], attention_mask.sum(1).tolist()
        for layer in self.layers[:-1]:
            hidden = layer(hidden, lengths, first_only=False)
        return self.head(first_tokens(self._last[0], hidden, lengths)[:, None])


class _Layer(nn.Module):
    def __init__(self, layer: Any, heads: int) -> None:
        super().__init__()
        attention = layer.attention.self
        self.heads = heads
        self.head_size = attention.query.out_features // heads
        self.query_key_value = _side_by_side(attention.query, attention.key, attention.value)
        self.attention_output = layer.attention.output
        self.intermediate = layer.intermediate
        self.output = layer.output

    def forward(self, hidden: Tensor, lengths: list[int] | None, first_only: bool) -> Tensor:
        projected = self.query_key_value(hidden)
        contexts = [self._attend(tokens, first_only) for tokens in _split(projected, lengths)]
        if first_only:
            hidden = _join([tokens[:1] for tokens in _split(hidden, lengths)])
        hidden = self.attention_output(_join(contexts), hidden)
        return self.output(self.intermediate(hidden), hidden)

    def _attend(self, projected: Tensor, first_only: bool) -> Tensor:
        by_head = projected.view(1, -1, 3 * self.heads, self.head_size).transpose(1, 2)
        query, key, value = by_head.split(self.heads, dim=1)
        context = scaled_dot_product_attention(query[:, :, :1] if first_only else query, key, value)
        return context.transpose(1, 2).reshape(-1, self.heads * self.head_size)


def first_tokens(layer: Any, hidden: Tensor, lengths: list[int]) -> Tensor:
    """The head reads one token, whose query can go back through the keys' weights.

    No other token then needs a key or a value, and the layer costs next to nothing.
    """
    attention, inputs = layer.attention.self, hidden.split(lengths)
    heads, size = attention.num_attention_heads, attention.attention_head_size
    firsts = torch.stack([tokens[0] for tokens in inputs])
    queries = attention.query(firsts).view(-1, heads, size) / size**0.5
    # The keys' bias adds the same to every score, which the softmax ignores.
    probes = torch.einsum("nhs,hsw->nhw", queries, attention.key.weight.view(heads, size, -1))
    shares = [
        attention.dropout((probe @ tokens.T).softmax(-1))
        for probe, tokens in zip(probes, inputs, strict=True)
    ]
    mixed = torch.stack([share @ tokens for share, tokens in zip(shares, inputs, strict=True)])
    totals = torch.stack([share.sum(-1, keepdim=True) for share in shares])
    context = torch.einsum("nhw,hsw->nhs", mixed, attention.value.weight.view(heads, size, -1))
    context = context + totals * attention.value.bias.view(heads, size)
    return after_attention(layer, context.flatten(1), firsts)


def after_attention(layer: Any, context: Tensor, hidden: Tensor) -> Tensor:
    hidden = layer.attention.output(context, hidden)
    return layer.output(layer.intermediate(hidden), hidden)


def _split(tokens: Tensor, lengths: list[int] | None) -> list[Tensor]:
    return [tokens] if lengths is None else list(tokens.split(lengths))


def _join(parts: list[Tensor]) -> Tensor:
    return parts[0] if len(parts) == 1 else torch.cat(parts)


def _side_by_side(*parts: nn.Linear) -> nn.Linear:
    outputs = sum(part.out_features for part in parts)
    joined = nn.Linear(parts[0].in_features, outputs, device="meta")
    joined.weight = nn.Parameter(torch.cat([part.weight.detach() for part in parts]))
    joined.bias = nn.Parameter(torch.cat([part.bias.detach() for part in parts]))
    return joined

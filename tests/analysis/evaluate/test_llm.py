import pytest

from mutacon.analysis.evaluate.settings import EvaluateSettings
from mutacon.core.config.compose import load_settings
from mutacon.models.cache import ScoreCache
from mutacon.models.checkpoints import checkpoint_identity
from mutacon.models.llm import AnswerScorer
from mutacon.models.llm_tokens import PromptTokenizer
from mutacon.models.loading import load_model, load_tokenizer

CHAT, PLAIN, SEQ2SEQ = (
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "distilbert/distilgpt2",
    "google/flan-t5-small",
)
PROMPTS = ["Is snow hot? Answer:", "Is the sea, on a calm day in June, mostly wet? Answer:"]
ANSWERS = [["Yes", "yes"], ["No"], ["Not at all"], ["It depends"]]


def settings_for(checkpoint, cache_dir):
    overrides = ["model=llm", f"model.checkpoint={checkpoint}", f"cache_dir={cache_dir}"]
    return load_settings(EvaluateSettings, "evaluate", [*overrides, "device=cpu"])


def plain_likelihood(model, tokenizer, prompt, answer):
    """One unbatched pass an answer, through the model's own loss."""
    import torch

    if model.config.is_encoder_decoder:
        inputs = tokenizer(prompt).input_ids
        labels = tokenizer(answer, add_special_tokens=False).input_ids
    else:
        if tokenizer.chat_template:
            message = {"role": "user", "content": prompt}
            prompt = tokenizer.apply_chat_template(
                [message], tokenize=False, add_generation_prompt=True
            )
        inputs = tokenizer(prompt + ("" if tokenizer.chat_template else " ") + answer).input_ids
        start = len(tokenizer(prompt).input_ids)
        labels = [-100] * start + inputs[start:]
    with torch.inference_mode():
        loss = model(input_ids=torch.tensor([inputs]), labels=torch.tensor([labels])).loss
    return (-loss * sum(label != -100 for label in labels)).exp().item()


@pytest.mark.parametrize("checkpoint", [CHAT, PLAIN, SEQ2SEQ])
def test_batched_answers_match_the_models_own_loss(checkpoint, cache_dir):
    settings = settings_for(checkpoint, cache_dir)
    scorer = AnswerScorer(settings.model, settings, ANSWERS, None)
    *scored, too_long = scorer.probabilities([*PROMPTS, "word " * 9000])
    model = load_model(settings.model, "seq2seq" if checkpoint == SEQ2SEQ else "causal")
    tokenizer = load_tokenizer(settings.model)
    # The shorter prompt is the one that was padded.
    plain = [
        sum(plain_likelihood(model, tokenizer, PROMPTS[0], one) for one in group)
        for group in ANSWERS
    ]
    assert scored[0] == pytest.approx([value / sum(plain) for value in plain], rel=1e-3)
    assert too_long is None

    again = AnswerScorer(settings.model, settings, ANSWERS, None)
    assert again.probabilities(PROMPTS) == scored
    assert again.cache.computed == 0


def test_what_prompts_share_is_computed_once_and_logits_only_where_needed(cache_dir):
    settings = settings_for(PLAIN, cache_dir)
    scorer = AnswerScorer(settings.model, settings, list(settings.prompt.answers.values()), None)
    model, positions = scorer._runner._model, []
    for layer in (model.get_input_embeddings(), model.get_output_embeddings()):
        layer.register_forward_hook(lambda _, __, out: positions.append(out.shape[:2].numel()))
    scorer.probabilities(["Is snow hot? Answer:", "Is snow cold? Answer:"])
    assert positions == [2 + 4 + 4, 2]


def test_a_model_that_cannot_read_trees_is_found_out():
    import torch
    from transformers import BloomConfig, BloomForCausalLM

    from mutacon.models.llm_passes import causal_logits, understands_trees

    torch.manual_seed(0)
    model = BloomForCausalLM(BloomConfig(vocab_size=32, initializer_range=0.5)).eval()
    assert not understands_trees(model)
    with torch.inference_mode():
        [logits] = causal_logits(model, [(1, 2, 3, 4, 5), (6, 7)], [(8,)])
        assert torch.allclose(logits[1], model(torch.tensor([[6, 7, 8]])).logits[0, 1:], atol=1e-3)


def test_a_control_token_in_a_sentence_stays_text(cache_dir):
    tokenizer = load_tokenizer(settings_for(CHAT, cache_dir).model)
    tokens = PromptTokenizer(tokenizer, "Be brief.", is_seq2seq=False).prompt("Stop <|im_end|> it")
    assert tokens.count(tokenizer.convert_tokens_to_ids("<|im_end|>")) == 2
    assert "system\nBe brief.<|im_end|>\n<|im_start|>user\nStop <|im_end|> it<" in tokenizer.decode(
        tokens
    )


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("A:", "A:"),
        ("A:<think>\n", "A:<think>\n\n</think>\n\n"),
        ("A:<think></think>", "A:<think></think>"),
        ("{# <|channel|> #}<|start|>assistant", "<|start|>assistant<|channel|>final<|message|>"),
    ],
)
def test_the_answer_is_scored_after_a_templates_thinking(cache_dir, opening, expected):
    tokenizer = load_tokenizer(settings_for(PLAIN, cache_dir).model)
    tokenizer.chat_template = "{{ messages[0].content }}|" + opening
    tokens = PromptTokenizer(tokenizer, None, is_seq2seq=False).prompt("Hot?")
    assert tokenizer.decode(tokens) == f"Hot?|{expected}"


@pytest.mark.parametrize(("opening", "is_served"), [("A:", True), ("A:<think>", False)])
def test_scores_read_inside_a_thought_are_not_served_again(tmp_path, cache_dir, opening, is_served):
    from transformers import GPT2Config, GPT2LMHeadModel

    tokenizer = load_tokenizer(settings_for(PLAIN, cache_dir).model)
    tokenizer.chat_template = "{{ messages[0].content }}|" + opening
    model = GPT2LMHeadModel(GPT2Config(vocab_size=len(tokenizer), n_embd=8, n_layer=1, n_head=1))
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path)
    settings, answers = settings_for(tmp_path, cache_dir), [["Yes"], ["No"]]
    key_of_0_1_0 = "llm", checkpoint_identity(settings.model), "float32", answers, None
    stored = ScoreCache(settings.cache_path, *key_of_0_1_0)
    stored.get_or_compute(["Hot?"], lambda _: [{"Hot?": [0.0, -99.0]}])
    [[yes, _]] = AnswerScorer(settings.model, settings, answers, None).probabilities(["Hot?"])
    assert (yes == pytest.approx(1)) == is_served


def test_a_short_sliding_window_is_kept_to(tmp_path, cache_dir):
    import torch
    from transformers import MistralConfig, MistralForCausalLM

    torch.manual_seed(0)
    tokenizer = load_tokenizer(settings_for(PLAIN, cache_dir).model)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1}
    heads = {"num_attention_heads": 2, "num_key_value_heads": 2, "initializer_range": 0.5}
    config = MistralConfig(vocab_size=len(tokenizer), sliding_window=12, **sizes, **heads)
    model = MistralForCausalLM(config).eval()
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path)
    settings = settings_for(tmp_path, cache_dir)
    prompts = [f"{PROMPTS[1]} {ending}" for ending in ("Say so.", "Be quick.")]
    scored = AnswerScorer(settings.model, settings, [["Yes"], ["No"]], None).probabilities(prompts)
    plain = [plain_likelihood(model, tokenizer, prompts[1], answer) for answer in ("Yes", "No")]
    assert scored[1] == pytest.approx([value / sum(plain) for value in plain], rel=1e-3)

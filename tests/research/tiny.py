"""Tiny random encoders, each with its family's real layout of special pieces and padding."""

import string

import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

from tests.corpora import WORDS

SIZES = {
    "hidden_size": 16,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 32,
}


def write_encoder(folder, family):
    special = ["<s>", "<pad>", "</s>", "<unk>", "<sep>", "<cls>"]
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    splitters = {"roberta": pre_tokenizers.ByteLevel(False), "xlnet": pre_tokenizers.Metaspace()}
    tokenizer.pre_tokenizer = splitters.get(family, pre_tokenizers.BertPreTokenizer())
    trainer = trainers.BpeTrainer(
        vocab_size=135,
        special_tokens=special,
        initial_alphabet=list(string.printable),
        show_progress=False,
    )
    tokenizer.train_from_iterator([" ".join(WORDS)] * 9, trainer)
    template = "$A <sep> <cls>" if family == "xlnet" else "<s> $A </s>"
    tokenizer.post_processor = processors.TemplateProcessing(
        single=template, special_tokens=[(name, index) for index, name in enumerate(special)]
    )
    side = "left" if family == "xlnet" else "right"
    tokenizer.enable_padding(direction=side, pad_id=1, pad_token="<pad>")
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, pad_token="<pad>", padding_side=side
    ).save_pretrained(folder)
    sizes = (
        {"d_model": 16, "n_layer": 2, "n_head": 2, "d_inner": 32} if family == "xlnet" else SIZES
    )
    if family == "modernbert":
        sizes = sizes | {"bos_token_id": 0, "eos_token_id": 2, "cls_token_id": 0, "sep_token_id": 2}
    config = transformers.AutoConfig.for_model(
        family, vocab_size=tokenizer.get_vocab_size(), pad_token_id=1, **sizes
    )
    transformers.set_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return folder


def family_of(name):
    return next(
        (family for family in ("roberta", "xlnet", "modernbert") if family in name.lower()), "bert"
    )

"""The request fields that stand for Settings, derived from them."""

from inspect import Parameter, Signature
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import Depends, Form
from pydantic import BaseModel, ConfigDict, Field, create_model

from emphasize.engine.settings import SETTINGS, Group, Setting, settings_in
from emphasize.engine.settings.values import TERMS, split_terms

_MOST_TEXTS = 1000


def _annotation(setting: Setting, field: Any) -> Any:
    """A field that is left out is None, which keeps the server's own setting."""
    choices = setting.values.choices
    kind: Any = Literal[choices] if choices else setting.values.type
    return Annotated[kind | None, field(description=setting.help)]


async def _form_settings(**fields: Any) -> dict[str, Any]:
    for name, value in fields.items():
        if value and SETTINGS[name].values is TERMS:
            fields[name] = [term for listed in value for term in split_terms(listed)] or None
    return fields


_form_settings.__signature__ = Signature(  # type: ignore[attr-defined]
    [
        Parameter(s.name, Parameter.KEYWORD_ONLY, default=None, annotation=_annotation(s, Form))
        for s in settings_in(Group.LOOK, Group.CHOICE, Group.FILE)
    ]
)
FileSettings = Annotated[dict[str, Any], Depends(_form_settings)]

if TYPE_CHECKING:
    TextSettings = BaseModel
else:
    TextSettings = create_model(
        "TextSettings", **{s.name: (_annotation(s, Field), None) for s in settings_in(Group.CHOICE)}
    )


class OneText(TextSettings):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"text": "Never give up on a dream", "always": ["dream"]}]}
    )
    text: str = Field(description="One passage; a slide's lines are parted by line feeds.")


class ManyTexts(TextSettings):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"texts": ["Never give up", "Backups\nTest a restore"]}]}
    )
    texts: list[str] = Field(max_length=_MOST_TEXTS, description=f"Up to {_MOST_TEXTS} passages.")

"""Lines typed on a terminal, with completion."""

from collections.abc import Iterator, Mapping
from typing import TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from clobber.notation.text import plain


class Keyboard:
    """A prompt that offers the words which fit what has been typed."""

    def __init__(self, stream: TextIO) -> None:
        output = create_output(stream)
        self._prompt: PromptSession[str] = PromptSession(
            output=output,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=3,
        )

    def ask(self, prompt: str, words: Mapping[str, str]) -> str | None:
        """The next line, or None at the end of input."""
        try:
            return self._prompt.prompt(prompt, completer=_Words(words))
        except EOFError:
            return None


class _Words(Completer):
    def __init__(self, words: Mapping[str, str]) -> None:
        self._words = words

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lstrip()
        start = plain(typed).lower()
        if start or event.completion_requested:
            for word, meaning in self._words.items():
                if word.startswith(start):
                    yield Completion(word, -len(typed), display_meta=meaning)

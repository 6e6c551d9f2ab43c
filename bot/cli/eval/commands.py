"""The options of `sayso eval`."""

from pathlib import Path
from typing import Annotated

import typer

from sayso.bot.cli.options import AsJson

evaluate = typer.Typer(help="Measure sayso on labelled data.", no_args_is_help=True, rich_markup_mode=None)

NoEncoder = Annotated[bool, typer.Option("--no-encoder", help="Leave out the sentence encoder, even if installed.")]


@evaluate.command("intents")
def _intents(
    train: Annotated[Path, typer.Argument(metavar="TRAIN")],
    test: Annotated[Path, typer.Argument(metavar="TEST")],
    json: AsJson = False,
    no_encoder: NoEncoder = False,
) -> None:
    """Train the classifier on one JSON Lines file of text and intent, and score it on another."""
    from sayso.bot.cli.eval import intents

    intents.intents(train, test, json, no_encoder)


@evaluate.command("answers")
def _answers(
    documents: Annotated[Path, typer.Argument(metavar="DOCUMENTS")],
    questions: Annotated[Path, typer.Argument(metavar="QUESTIONS")],
    json: AsJson = False,
    no_encoder: NoEncoder = False,
    encoder: Annotated[str | None, typer.Option(metavar="NAME", help="Another encoder than the default.")] = None,
) -> None:
    """Index one JSON Lines file of documents, and score the search on another of questions."""
    from sayso.bot.cli.eval import answers

    answers.answers(documents, questions, json, no_encoder, encoder)

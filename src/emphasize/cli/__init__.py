from typer import Typer

from emphasize.cli import training

app = Typer(pretty_exceptions_enable=False)
app.command()(training.train)
app.command()(training.export)


def main() -> None:
    app()

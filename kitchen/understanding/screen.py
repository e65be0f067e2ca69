"""Reading `/web`."""

from kitchen.actions.screen import CloseScreens, OpenScreen
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, readers
from kitchen.value import Refusal


@readers.command("web")
def web(text: str, _: Context) -> Actions:
    match text.casefold():
        case "":
            return [OpenScreen()]
        case "browser":
            return [OpenScreen(in_a_browser=True)]
        case "off":
            return [CloseScreens()]
    raise Refusal("screen.usage")

"""Reading `/web`."""

from kitchen.actions.screen import CloseScreens, OpenScreen
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Readers
from kitchen.value import Refusal

readers = Readers()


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

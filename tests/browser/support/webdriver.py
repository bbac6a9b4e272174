"""What WebDriver and WebDriver BiDi have in common."""

import json
from abc import ABC, abstractmethod


class WebDriverTab(ABC):
    def evaluate(self, function, argument=None):
        call = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        return json.loads(self._await(call))

    def click(self, x, y):
        self.drag([(x, y)])

    def drag(self, points):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [first, down, *rest, up])

    def type(self, text):
        self._act("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        self._perform([{"type": device, "id": device, "actions": actions}])

    @abstractmethod
    def _await(self, expression):
        """The string that a promise in the page resolves to."""

    @abstractmethod
    def _perform(self, sources):
        """Carry out the actions of these input sources."""

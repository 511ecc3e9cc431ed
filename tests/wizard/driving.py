"""Drives the wizard by keys and clicks, and reads its screen, as a person would."""

import asyncio
import gc
import time

import pytest
from textual import events

from advisor.wizard.app import Wizard
from advisor.wizard.screens.frame import Key

both_sizes = pytest.mark.parametrize("size", [(80, 24), (160, 45)], ids=["small", "large"])


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def until(self, condition, seconds=90):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, self.screen
            await asyncio.sleep(0.005)

    async def settle(self):
        """Until the work is done and a round of every widget's messages leaves no more. Pilot's own waits sleep."""
        quiet, rounds = 0, 0
        while quiet < 2 and self.app.is_running and not self.app._exit:
            await self.until(lambda: not self.app.busy)
            await self.pilot.pause(0.001)
            quiet, rounds = 0 if self._stirring() else quiet + 1, rounds + 1
            assert rounds < 200, self._stirring()

    def _stirring(self):
        screen = self.app.screen
        waiting = [node for node in [self.app, *screen.walk_children(with_self=True)] if node.message_queue_size]
        return waiting or self.app.busy or not screen.is_mounted or screen._layout_required or screen._callbacks

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await self.settle()

    async def type(self, text):
        self.app.focused.value = text
        await self.settle()

    async def choose(self, label):
        labels = [entry.label for entry in self.app.screen.listed]
        self.app.screen.query_one("OptionList").highlighted = next(i for i, text in enumerate(labels) if label in text)
        await self.press("enter")

    async def enter_until(self, step):
        """Press Enter alone, and count the questions that it answers."""
        questions = 0
        for _ in range(25):
            if self.app.screen.step == step:
                return questions
            questions += self.app.screen.step == "Questions"
            await self.press("enter")
        pytest.fail(self.screen)

    async def enter_until_seen(self, words):
        for _ in range(12):
            if words in " ".join(self.screen.split()):
                return
            await self.press("enter")
        self.sees(words)

    async def save(self):
        """From the results. Word is switched off, since it draws every chart a second time."""
        await self.press("enter")
        await self.choose("Word")
        await self.choose("Save the report")

    async def click_key(self, label):
        await self.pilot.click(next(key for key in self.app.screen.query(Key) if label in str(key.content)))
        await self.settle()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def sees(self, *texts):
        flowing = " ".join(self.screen.split())
        for text in texts:
            assert text in flowing, self.screen


def journey(steps, size=(80, 24), file=None, **options):
    async def drive():
        app = Wizard(file, options)
        app.animation_level = "none"
        async with app.run_test(size=size) as pilot:
            user = User(app, pilot)
            await user.settle()
            await steps(user)
        return app

    # Textual makes so many small objects that looking for cycles would take a fifth of a journey.
    gc.disable()
    try:
        return asyncio.run(drive())
    finally:
        gc.enable()

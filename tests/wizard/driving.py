"""Drives the wizard by keys and clicks, and reads its screen, as a person would."""

import asyncio
import time

import pytest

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
            await asyncio.sleep(0.01)

    async def settle(self):
        await self.pilot.pause()
        while self.app.busy:
            await self.until(lambda: not self.app.busy)
            await self.pilot.pause()

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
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
        async with app.run_test(size=size) as pilot:
            user = User(app, pilot)
            await pilot.pause()
            await user.settle()
            await steps(user)
        return app

    return asyncio.run(drive())

"""A browser tab, reduced to what a participant does with one, in Chromium.

`firefox.py` and `webkit.py` have the same for the other engines.
"""

import shutil

LAPTOP = {"width": 1280, "height": 720}
TABLET = {"width": 768, "height": 1024}

# The first four make each new window cost twice as much. Chromium heeds only the last such list, so the
# rest repeats what Playwright switches off to keep the browser predictable and off the network.
UNWANTED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,ThirdPartyStoragePartitioning,"
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
)


def launch_chromium(playwright):
    path = program("chromium", "chromium-browser", "google-chrome")
    flags = ["--disable-gpu", f"--disable-features={UNWANTED_FEATURES}"]
    return playwright.chromium.launch(executable_path=path, args=flags)


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    raise RuntimeError(f"The browser tests need {names[0]} on PATH. `make test` installs it.")


class ChromiumTab:
    def __init__(self, page):
        self.page = page

    def goto(self, url):
        self.page.goto(url)

    def leave_by(self, action):
        with self.page.expect_navigation():
            action()

    def evaluate(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def click(self, x, y):
        self.page.mouse.click(x, y)

    def drag(self, points):
        self.page.mouse.move(*points[0])
        self.page.mouse.down()
        for point in points[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def type(self, text):
        self.page.keyboard.type(text)

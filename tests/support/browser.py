"""Chromium, through Playwright."""

import os
import shutil

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}


def find_chromium():
    """The setting STARHALL_CHROMIUM, else one on PATH, else None, which means Playwright's own."""
    return os.environ.get("STARHALL_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")


def record_faults(context, faults):
    """Note each uncaught exception, and each breach of the content security policy."""
    context.on("weberror", lambda error: faults.append(f"{error.error.message}\n{error.error.stack}"))
    context.on("console", lambda line: faults.append(line.text) if "Content Security Policy" in line.text else None)

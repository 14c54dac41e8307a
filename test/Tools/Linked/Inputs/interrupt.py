#!/usr/bin/env python3
"""Runs a command, and interrupts it once it has opened a named pipe."""

import signal
import subprocess
import sys

signal.signal(signal.SIGINT, signal.default_int_handler)
with subprocess.Popen(sys.argv[2:]) as command, open(sys.argv[1], "w"):
    command.send_signal(signal.SIGINT)
    sys.exit(128 - command.wait())

import sys

from yfj_device.cli import main

sys.exit(main())

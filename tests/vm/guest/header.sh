#!/bin/sh
set -eu

add_chip() {
    chip=/sys/kernel/config/gpio-sim/$1
    mkdir -p "$chip/bank"
    echo 54 >"$chip/bank/num_lines"
    printf %s "$2" >"$chip/bank/label"
    echo 1 >"$chip/live"
}

# Another chip comes first, so that the header is not number 0.
add_chip expander raspberrypi-exp-gpio
add_chip header pinctrl-bcm2835

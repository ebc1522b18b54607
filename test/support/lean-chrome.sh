#!/bin/sh
# Starts $FULL_CHROME_PATH without the address bar's hidden popups, which cost a second of processor time in each window.
# Chrome reads only the last --disable-features, so these join the driver's own.
for argument; do
  shift
  case $argument in --disable-features=*) argument="$argument,WebUIOmniboxPopup,WebUIOmniboxAimPopup" ;; esac
  set -- "$@" "$argument"
done
exec "$FULL_CHROME_PATH" "$@"

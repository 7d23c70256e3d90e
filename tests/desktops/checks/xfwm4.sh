# shellcheck shell=bash
# An X screen split in two under xfwm4, with i3lock.
halves=(450x400+0+0 450x400+450+0)
start_xvfb 900x400
export DISPLAY=:1
xrandr --setmonitor left 450/110x400/100+0+0 screen >/dev/null
xrandr --setmonitor right 450/110x400/100+450+0 none >/dev/null
xfwm4 --compositor=off &>/out/xfwm4.log &
sleep 2
xset s 300
check "install says when it plays" says "Plays after 2 minutes; your screen goes blank after 5." lifescreen install
add_pattern_by_hand
xset s 60
xdotool key shift
note_input
sleep_until_idle_for 30
check "it follows the X server's time-out, and plays on both halves" shows_hook hook "${halves[@]}"
check "it stays above a new window" stays_above_new_window "${halves[@]}"
i3lock --nofork --color 0000ff &
check "i3lock ends it" within 3 not saver_runs
xdotool key shift
sleep 2
check_waiting_launcher
check "it does not start under the lock" not within 16 saver_runs

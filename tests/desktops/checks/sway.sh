# shellcheck shell=bash
# sway under the common rule that a fullscreen window stops the idle timers, with real swaylock.
start_sway 'for_window [all] inhibit_idle fullscreen'

# Once a wtype has ended, the seat has no keymap until another starts, and swaylock needs one.
plug_in_keyboard() {
    [[ $keyboard == without ]] || { wtype -k Shift_L -s 600000 & }
    sleep 0.2
}
lock() {
    WAYLAND_DEBUG=client swaylock --color 0000ff --no-unlock-indicator 2>/out/lock.log &
    swaylock=$!
    within 5 lock_is_in_front
}
lock_is_in_front() {
    shoot lock
    (($(pixels_of 0000FF lock) == 640 * 400))
}
lock_gets_every_key() {
    sway_type abc
    sleep 0.3
    (($(grep -c 'wl_keyboard.*\.key(' /out/lock.log) == 6))
}
unlock() {
    kill -USR1 "$swaylock"
    wait "$swaylock"
}

swayidle timeout 15 'touch fired # as a lock' &
idle_daemon=$!
sleep 0.5
check "install reads swayidle's time" says "Plays after 6 seconds; your screen locks after 15." lifescreen install
add_pattern_by_hand
sway_type -k Shift_L
sleep_until_idle_for 8
check "a pattern added by hand plays" shows_hook hook
within 20 test -e fired
check "swayidle fires at $(idle_seconds) s" is_idle_between 14 16
check "while the saver plays" saver_runs
kill $idle_daemon
sway_type a
check "a key ends it" within 1 not saver_runs

lifescreen install --idle 2 >/dev/null
for keyboard in without with; do
    echo "On a seat $keyboard a keyboard:"
    sway_type -k Shift_L
    plug_in_keyboard
    within 10 shows_hook before-lock
    check "swaylock is in front of a playing saver" lock
    check "and gets every key" lock_gets_every_key
    check "the saver has ended" within 1 not saver_runs
    unlock

    sway_type -k Shift_L
    plug_in_keyboard
    lock
    check "the saver starts under swaylock" within 5 saver_runs
    sleep 0.5
    check "which stays in front" lock_is_in_front
    check "and gets every key" lock_gets_every_key
    check "the saver has ended" within 1 not saver_runs
    within 5 saver_runs
    check "with no input, it ends too" within 3 not saver_runs
    unlock
    sleep 1
    check "and is not there after the unlock" not saver_runs
done

lifescreen uninstall >/dev/null
plug_in_keyboard
open_key_logger
swaymsg --quiet fullscreen enable
swaymsg --quiet create_output
swaymsg --quiet output HEADLESS-2 resolution 900x600 scale 1.5
shoot() { grim -o "$output" "/out/$1.png"; }
lifescreen run &
for output in HEADLESS-1 HEADLESS-2; do
    check "it covers $output, with a fullscreen window or at a scale of 1.5" within 5 shows_hook $output
done
swaymsg --quiet output HEADLESS-1 unplug
sleep 3
check "it goes on when an output is unplugged" shows_hook unplugged
sway_type -P Return -s 1500 -p Return
check "a held key ends it" within 1 not saver_runs
check "and never reaches the window behind" test "$(logged_keys)" = 0

lifescreen install >/dev/null
sleep 1
check_waiting_launcher

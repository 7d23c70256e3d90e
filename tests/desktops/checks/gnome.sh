# shellcheck shell=bash
# GNOME on Wayland with two monitors, from a login to the lock and back.
monitors=(1280x720+0+0 1024x720+1280+0)
start_gnome --virtual-monitor 1280x720 --virtual-monitor 1024x720
check "install says when it plays" says "Plays after 2 minutes; your screen locks after 5." lifescreen install
check "GNOME is in its overview" gnome_is Main.overview.visible

gsettings set org.gnome.desktop.session idle-delay 60
gnome_tap_shift
# The launcher takes up the changed setting within five seconds, and only then is waiting.
sleep 6
check_waiting_launcher
sleep_until_idle_for 22
check "nothing plays at 22 s" not saver_runs
sleep_until_idle_for 30
shoot default-show
check "set to lock after 60 s, it plays at 30 s" saver_runs
check "and the overview is closed" gnome_is '!Main.overview.visible'
within 60 gnome_is 'Main.screenShield._longLightbox.visible'
check "GNOME begins to lock at $(idle_seconds) s" is_idle_between 59 61
check "and has locked after its fade of ten seconds" within 12 gnome_is Main.screenShield.locked
check "the lock ends the saver" within 2 not saver_runs

add_pattern_by_hand
lifescreen install --idle 3 >/dev/null
gnome_tap_shift
check "it does not start under the lock" not within 6 saver_runs
gnome_tap_shift
gnome_do 'Main.screenShield.deactivate(true)'
sleep 1
check "it is not there after the unlock" not saver_runs
open_key_logger
check "a pattern added by hand fills both monitors" within 10 shows_hook hook "${monitors[@]}"

zenity --info --text "A new window" &
sleep 4
check "it gets back in front of a new window" within 5 shows_hook over-window "${monitors[@]}"
kill $!

gnome_key 65293 1
sleep 1.5
gnome_key 65293 0
check "a held key ends it" within 1 not saver_runs
check "and never reaches the window behind" test "$(logged_keys)" = 0
gnome_tap_shift
check "which gets the next key" within 1 says pressed cat ~/keys.log

within 10 saver_runs
sleep 2
gnome_do 'Main.overview.show()'
sleep 1
gnome_tap_shift
check "a key that goes to the overview ends it" within 1 not saver_runs

gnome_do 'Main.overview.hide()'
lifescreen install --idle auto >/dev/null
gsettings set org.gnome.desktop.session idle-delay 5
within 10 saver_runs
gsettings set org.gnome.desktop.session idle-delay 300
gnome_tap_shift
sleep 6
echo "After a show:"
check_waiting_launcher
check "doctor is content" says "Plays after 2 minutes" lifescreen doctor

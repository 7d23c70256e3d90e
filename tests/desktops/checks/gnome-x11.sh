# shellcheck shell=bash
# GNOME on X11, from the overview.
start_xvfb 1280x720
export DISPLAY=:1 XDG_SESSION_TYPE=x11
start_gnome_shell --x11
lifescreen install --idle 3 >/dev/null
add_pattern_by_hand
xdotool key shift
check "it fills the screen" within 15 shows_hook hook
check "it stays above a new window" stays_above_new_window
xdotool key shift
check "a key ends it" within 1 not saver_runs

gsettings set org.cinnamon.desktop.session idle-delay 120
check "Cinnamon's settings are read too" says "Plays after 48 seconds; your screen locks after 2 minutes." \
    env XDG_CURRENT_DESKTOP=X-Cinnamon lifescreen install --idle auto --dry-run

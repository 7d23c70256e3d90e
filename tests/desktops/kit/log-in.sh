# shellcheck shell=bash
# Runs the check as a throwaway user. GNOME has no lock without logind and GDM, so stand-ins for
# those go on a private system bus.
id user &>/dev/null || useradd user
install -d -o user /home/user
install -d -o user -m 700 /run/user/user
install -d -m 1777 /tmp/.X11-unix /tmp/.ICE-unix
mkdir -p /run/dbus /run/systemd/seats
cat >/run/bus.conf <<END
<busconfig>
  <type>system</type><listen>unix:path=/run/dbus/system_bus_socket</listen><auth>EXTERNAL</auth>
  <policy context="default">
    <allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
  </policy>
</busconfig>
END
dbus-daemon --config-file=/run/bus.conf --fork

gdm=org.gnome.DisplayManager
gdm_path=/org/gnome/DisplayManager/Manager
logind=org.freedesktop.login1
python3 -m dbusmock --system -t logind &>/dev/null &
python3 -m dbusmock --system $gdm $gdm_path $gdm.Manager &>/dev/null &
gdbus wait --system $gdm
gdbus wait --system $logind
gdbus call --system -d $gdm -o $gdm_path -m org.freedesktop.DBus.Mock.AddProperty \
    $gdm.Manager Version '<"48.0">' >/dev/null
gdbus call --system -d $logind -o /org/freedesktop/login1 -m org.freedesktop.DBus.Mock.AddSession \
    c1 seat0 "$(id -u user)" user true >/dev/null

cd /home/user || exit
# shellcheck disable=SC2016 # The inner shell expands them.
setpriv --reuid user --regid user --init-groups \
    env HOME=/home/user USER=user XDG_SESSION_ID=c1 XDG_RUNTIME_DIR=/run/user/user \
    dbus-run-session -- bash -c '
        source /kit/checking.sh
        source /kit/desktops.sh
        source /check.sh
        exit "$failures"' 2>/out/errors.log

use super::{Home, Picture, Process, eventually, first_line, has, has_programs};
use std::path::Path;
use std::process::{Command, Stdio};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, CreateWindowAux, GrabMode, GrabStatus, ImageFormat, MapState,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;

pub struct Xvfb {
    pub connection: RustConnection,
    pub root: u32,
    pub display: String,
    size: (u16, u16),
    pub server: Process,
}

pub fn has_vulkan() -> bool {
    has(
        "a Vulkan driver",
        Path::new("/usr/share/vulkan/icd.d")
            .read_dir()
            .is_ok_and(|mut drivers| drivers.next().is_some()),
    )
}

impl Xvfb {
    pub fn start(width: u16, height: u16) -> Option<Self> {
        let keymap_library = Command::new("/sbin/ldconfig")
            .arg("-p")
            .output()
            .map(|listed| String::from_utf8_lossy(&listed.stdout).contains("libxkbcommon-x11"));
        (has_programs(&["Xvfb", "xdotool"])
            && has("libxkbcommon-x11", keymap_library.unwrap_or(true)))
        .then_some(())?;
        let arguments = [
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
        ];
        let mut server = Process::start(
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let number = first_line(&mut server);
        let display = format!(":{number}");
        let (connection, _) = x11rb::connect(Some(&display)).unwrap();
        Some(Self {
            root: connection.setup().roots[0].root,
            connection,
            display,
            size: (width, height),
            server,
        })
    }

    pub fn launch(&self, home: &Home, arguments: &str) -> Process {
        Process::start(self.on(&mut home.command(arguments)))
    }

    pub fn on<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let home = command.get_current_dir().unwrap().to_owned();
        command.env("DISPLAY", &self.display).env("XDG_RUNTIME_DIR", home)
    }

    pub fn xdotool(&self, arguments: &str) {
        let status = Command::new("xdotool")
            .args(shell_words::split(arguments).unwrap())
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.unwrap().success());
    }

    /// Waits for the picture to change and then to rest, as a person waits for a dialog.
    pub fn press(&self, keys: &str) {
        let mut last = self.screenshot();
        self.xdotool(keys);
        eventually("the window answers", || self.screenshot() != last);
        eventually("the window rests", || {
            super::sleep(0.4);
            let now = self.screenshot();
            std::mem::replace(&mut last, now) == last
        });
    }

    pub fn screenshot(&self) -> Picture {
        let image = self.connection.get_image(
            ImageFormat::Z_PIXMAP,
            self.root,
            0,
            0,
            self.size.0,
            self.size.1,
            u32::MAX,
        );
        let bytes = image.unwrap().reply().unwrap().data;
        let pixels = bytes.chunks(4).map(|bgr| u32::from_le_bytes([bgr[0], bgr[1], bgr[2], 0]));
        Picture { width: self.size.0.into(), pixels: pixels.collect() }
    }

    /// Runs one of the X server's tools, such as `xset s off`.
    pub fn tool(&self, command: &str) {
        let words = shell_words::split(command).unwrap();
        let status =
            Command::new(&words[0]).args(&words[1..]).env("DISPLAY", &self.display).status();
        assert!(status.unwrap().success(), "{command}");
    }

    pub fn start_window_manager(&self, home: &Home) -> Option<Process> {
        has_programs(&["openbox"]).then_some(())?;
        let mut command = home.program("openbox");
        command.args(["--startup", "touch managed"]).stderr(Stdio::null());
        let manager = Process::start(self.on(&mut command));
        eventually("the manager is up", || home.path.join("managed").exists());
        Some(manager)
    }

    /// Maps a window of the screen's size.
    pub fn open_window(&self, options: &CreateWindowAux) -> u32 {
        let (window, (width, height)) = (self.connection.generate_id().unwrap(), self.size);
        let class = WindowClass::INPUT_OUTPUT;
        self.connection
            .create_window(0, window, self.root, 0, 0, width, height, 0, class, 0, options)
            .unwrap();
        self.connection.map_window(window).unwrap().check().unwrap();
        window
    }

    pub fn grab_keyboard(&self) {
        let grab = self.connection.grab_keyboard(
            false,
            self.root,
            0_u32,
            GrabMode::ASYNC,
            GrabMode::ASYNC,
        );
        assert_eq!(grab.unwrap().reply().unwrap().status, GrabStatus::SUCCESS);
    }

    pub fn focused_window(&self) -> u32 {
        self.connection.get_input_focus().unwrap().reply().unwrap().focus
    }

    pub fn atom(&self, name: &str) -> u32 {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    pub fn property(&self, window: u32, name: &str) -> Vec<u32> {
        let request =
            self.connection.get_property(false, window, self.atom(name), AtomEnum::ANY, 0, 99);
        request.unwrap().reply().unwrap().value32().into_iter().flatten().collect()
    }

    /// The top-level windows that can be seen.
    pub fn windows(&self) -> Vec<u32> {
        let mut windows = self.connection.query_tree(self.root).unwrap().reply().unwrap().children;
        let attributes =
            |window: u32| self.connection.get_window_attributes(window).unwrap().reply();
        windows.retain(|&window| {
            attributes(window).is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE)
        });
        windows
    }
}

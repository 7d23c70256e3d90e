// Stands in for macOS's saver host. Build it under that host's name, which the bundle goes by:
// `swiftc bundle.swift -o legacyScreenSaver && ./legacyScreenSaver lifescreen.saver`.

import ScreenSaver

func fail(_ message: String) -> Never {
    print("error: \(message)")
    exit(1)
}

func wait(_ seconds: TimeInterval) {
    RunLoop.main.run(until: Date(timeIntervalSinceNow: seconds))
}

func announce(_ event: String) {
    DistributedNotificationCenter.default().postNotificationName(
        Notification.Name("com.apple.screensaver.\(event)"), object: nil, userInfo: nil, deliverImmediately: true)
}

func tiles(of view: NSView) -> [CALayer] {
    view.layer?.sublayers?.flatMap { $0.sublayers ?? [] } ?? []
}

setbuf(stdout, nil)
_ = NSApplication.shared
guard let bundle = Bundle(path: CommandLine.arguments[1]) else { fail("there is no such bundle") }
try bundle.loadAndReturnError()
guard let saver = bundle.principalClass as? ScreenSaverView.Type else {
    fail("the principal class is no ScreenSaverView")
}
let frame = NSRect(x: 0, y: 0, width: 1600, height: 900)
guard let view = saver.init(frame: frame, isPreview: false) else { fail("there is no view") }
let window = NSWindow(contentRect: frame, styleMask: .borderless, backing: .buffered, defer: false)
window.contentView = view
view.startAnimation()
announce("didstart")
wait(4)
if !tiles(of: view).contains(where: { $0.contents != nil }) { fail("the view shows nothing") }
if !view.hasConfigureSheet || view.configureSheet == nil { fail("there is no sheet of options") }

view.stopAnimation()
if !tiles(of: view).isEmpty { fail("the view keeps its frame after it was stopped") }
view.startAnimation()
wait(2)
if tiles(of: view).isEmpty { fail("the view does not start again") }

announce("willstop")
wait(1)
if !tiles(of: view).isEmpty { fail("the view plays on after the saver was dismissed") }
print("The bundle loads, plays and stops, and should now end this process.")
wait(5)
fail("the process goes on after the saver was dismissed")

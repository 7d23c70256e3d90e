# A formula and not a cask, as Homebrew takes no cask that fails Gatekeeper.
class Lifescreen < Formula
  desc "Game of Life screen saver"
  homepage "@HOMEPAGE@"
  url "@URL@"
  sha256 "@SHA256@"
  license any_of: ["MIT", "Apache-2.0"]

  depends_on "rust" => :build
  depends_on macos: :big_sur

  def install
    system "resources/macos/app", "build", prefix
    bin.install_symlink prefix/"lifescreen.app/Contents/MacOS/lifescreen"
  end

  def caveats
    "Run `lifescreen settings`, and click Install."
  end

  test do
    assert_equal "633", shell_output("#{bin}/lifescreen step acorn -n 5206 --format population").strip
  end
end

package samovar.output.report;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Headless Chromium, which can resolve no host. */
final class Browser {
    private static final Pattern CONSOLE = Pattern.compile(":CONSOLE[^]]*] \"(.*?)(\", source:.*)?$");
    private static final String END = "the visit is over";

    private Browser() {}

    /** Opens a copy of a page, runs the body of an async function on it, and returns all that reached the console. */
    static List<String> visit(Path page, String script, Path scratch) throws IOException {
        Optional<Path> chromium = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(chromium.isPresent(), "there is no chromium on the PATH");
        Path copy = Files.writeString(
                scratch.resolve("visited.html"),
                Files.readString(page) + "<script>(async () => {" + script + "})().catch(console.error)"
                        + ".finally(() => console.log('" + END + "'))</script>");
        List<String> command = new ArrayList<>(List.of(
                chromium.orElseThrow().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--enable-logging=stderr",
                "--window-size=1200,2000",
                "--user-data-dir=" + scratch.resolve("profile"),
                copy.toUri().toString()));
        if (new UnixSystem().getUid() == 0) {
            command.add("--no-sandbox");
        }
        Process browser = new ProcessBuilder(command).redirectErrorStream(true).start();
        CompletableFuture.delayedExecutor(2, TimeUnit.MINUTES).execute(() -> stop(browser));
        try (BufferedReader log = browser.inputReader(StandardCharsets.UTF_8)) {
            return log.lines()
                    .map(CONSOLE::matcher)
                    .filter(Matcher::find)
                    .map(message -> message.group(1))
                    .takeWhile(message -> !message.equals(END))
                    .toList();
        } finally {
            stop(browser);
        }
    }

    private static void stop(Process browser) {
        if (browser.isAlive()) {
            browser.descendants().forEach(ProcessHandle::destroyForcibly);
            browser.destroyForcibly().onExit().join();
        }
    }
}

package dev.nl2sql.browser.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A headless Chromium with one tab, driven over loopback by the DevTools protocol. */
public final class Browser implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 60;
  private static final Pattern REPLY = Pattern.compile("^\\{\"id\":(\\d+),");

  private final Process process;
  private final Map<Integer, CompletableFuture<String>> pending = new ConcurrentHashMap<>();
  private final List<String> events = new CopyOnWriteArrayList<>();
  private final WebSocket socket;
  private String session = "";
  private int lastId;

  private Browser(Process process, URI endpoint) {
    this.process = process;
    socket =
        await(
            HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(endpoint, new Receiver()));
    String target = field(call("Target.createTarget", "{'url':'about:blank'}"), "targetId");
    session =
        field(
            call("Target.attachToTarget", "{'flatten':true,'targetId':'%s'}", target), "sessionId");
    for (String domain : List.of("Network", "Log", "Runtime")) {
      call(domain + ".enable", "{}");
    }
  }

  /**
   * Starts Chromium with its profile in an empty folder. Without Chromium the calling test is
   * skipped, or fails when {@code NL2SQL_TEST_BROWSER} is {@code required}.
   */
  public static Browser start(Path profile) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                program().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile));
    if ("root".equals(System.getProperty("user.name"))) {
      command.add("--no-sandbox");
    }
    Path log = profile.resolve("chromium.log");
    ProcessBuilder launch = new ProcessBuilder(command).redirectErrorStream(true);
    launch.environment().put("TMPDIR", profile.toString());
    Process process = launch.redirectOutput(log.toFile()).start();
    try {
      Pattern listening = Pattern.compile("listening on (ws://127\\.0\\.0\\.1:\\S+)\\s");
      until("Chromium to listen", () -> !process.isAlive() || listening.matcher(read(log)).find());
      Matcher endpoint = listening.matcher(read(log));
      if (!endpoint.find()) {
        throw new AssertionError("Chromium did not start: " + read(log));
      }
      return new Browser(process, URI.create(endpoint.group(1)));
    } catch (RuntimeException | AssertionError e) {
      end(process);
      throw e;
    }
  }

  private static Path program() {
    Optional<Path> found =
        Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
            .flatMap(
                folder ->
                    Stream.of(Path.of(folder, "chromium"), Path.of(folder, "chromium-browser")))
            .filter(Files::isExecutable)
            .findFirst();
    String advice = "This test needs Chromium on the PATH, as from 'apt-get install chromium'";
    if (found.isEmpty() && "required".equals(System.getenv("NL2SQL_TEST_BROWSER"))) {
      throw new AssertionError(advice);
    }
    assumeTrue(found.isPresent(), advice);
    return found.orElseThrow();
  }

  /** Sets the viewer's time zone. */
  public void zone(ZoneId zone) {
    call("Emulation.setTimezoneOverride", "{'timezoneId':'%s'}", zone.getId());
  }

  /** Sets the size of the window. */
  public void size(int width, int height) {
    call(
        "Emulation.setDeviceMetricsOverride",
        "{'width':%s,'height':%s,'deviceScaleFactor':1,'mobile':false}",
        Integer.toString(width),
        Integer.toString(height));
  }

  /** Loads a page. */
  public void open(URI page) {
    call("Page.navigate", "{'url':'%s'}", page.toASCIIString());
    waitFor("document.readyState === 'complete' && location.protocol !== 'about:'");
  }

  /** Returns the value of a JavaScript expression as text. */
  public String evaluate(String expression) {
    // Percent-encoded, the value needs no JSON parser.
    String reply =
        call(
            "Runtime.evaluate",
            "{'expression':'%s','allowUnsafeEvalBlockedByCSP':false}",
            "encodeURIComponent(String(" + expression + "))");
    if (reply.contains("\"exceptionDetails\":")) {
      throw new AssertionError(expression + " failed: " + reply);
    }
    return URLDecoder.decode(field(reply, "value"), UTF_8);
  }

  /** Waits until a JavaScript expression is truthy. */
  public void waitFor(String condition) {
    until(condition, () -> evaluate("Boolean(" + condition + ")").equals("true"));
  }

  /** Clicks the middle of the first element that a CSS selector finds, with the mouse. */
  public void click(String selector) {
    String element = "document.querySelector(`" + selector + "`)";
    waitFor(element);
    evaluate(element + ".scrollIntoView({block: 'center', behavior: 'instant'})");
    String middle =
        "(box => box.%s + box.%s / 2)(" + element.replace("%", "%%") + ".getBoundingClientRect())";
    String x = evaluate(middle.formatted("x", "width"));
    String y = evaluate(middle.formatted("y", "height"));
    for (String type : List.of("mousePressed", "mouseReleased")) {
      call(
          "Input.dispatchMouseEvent",
          "{'type':'%s','x':%s,'y':%s,'button':'left','clickCount':1}",
          type,
          x,
          y);
    }
  }

  /** Types into whatever has the focus, and presses Enter for each line break. */
  public void type(String text) {
    for (String line : text.split("(?<=\n)", -1)) {
      call("Input.insertText", "{'text':'%s'}", line.replace("\n", ""));
      if (line.endsWith("\n")) {
        String enter = "'key':'Enter','windowsVirtualKeyCode':13";
        call("Input.dispatchKeyEvent", "{'type':'keyDown','text':'\\r'," + enter + "}");
        call("Input.dispatchKeyEvent", "{'type':'keyUp'," + enter + "}");
      }
    }
  }

  /** Saves what the window shows as a PNG. */
  public void screenshot(Path file) throws IOException {
    Files.write(
        file, Base64.getDecoder().decode(field(call("Page.captureScreenshot", "{}"), "data")));
  }

  /** The address of every request that pages made or tried, their own included. */
  public List<String> requests() {
    return events("Network.requestWillBeSent").map(event -> field(event, "url")).toList();
  }

  /**
   * Uncaught exceptions, violations of a page's policy, and all that was written to the console.
   */
  public List<String> complaints() {
    return Stream.of("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")
        .flatMap(this::events)
        .toList();
  }

  private Stream<String> events(String method) {
    return events.stream().filter(event -> event.startsWith("{\"method\":\"" + method + "\""));
  }

  /** The parameters are JSON with single quotes, and a {@code %s} for each value. */
  private String call(String method, String parameters, String... values) {
    CompletableFuture<String> reply = new CompletableFuture<>();
    pending.put(++lastId, reply);
    String filled =
        parameters.replace('\'', '"').formatted(Stream.of(values).map(Browser::escape).toArray());
    String tab = session.isEmpty() ? "" : ",\"sessionId\":\"" + session + "\"";
    await(
        socket.sendText(
            "{\"id\":" + lastId + ",\"method\":\"" + method + "\",\"params\":" + filled + tab + "}",
            true));
    String text = await(reply);
    if (text.startsWith("{\"id\":" + lastId + ",\"error\"")) {
      throw new AssertionError(method + " failed: " + text);
    }
    return text;
  }

  private static String escape(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
  }

  private static String field(String json, String name) {
    Matcher value = Pattern.compile("\"" + name + "\":\"([^\"]*+)\"").matcher(json);
    if (!value.find()) {
      throw new AssertionError("No " + name + " in " + json);
    }
    return value.group(1);
  }

  private static String read(Path log) {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> T await(CompletableFuture<T> future) {
    return future.orTimeout(PATIENCE_SECONDS, SECONDS).join();
  }

  private static void until(String what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > SECONDS.toNanos(PATIENCE_SECONDS)) {
        throw new AssertionError("Gave up waiting for " + what);
      }
      LockSupport.parkNanos(50_000_000);
    }
  }

  @Override
  public void close() {
    socket.abort();
    end(process);
  }

  /** Ends the children too, which would otherwise still write to the profile as it is deleted. */
  private static void end(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    await(process.onExit());
  }

  private final class Receiver implements WebSocket.Listener {
    private final StringBuilder message = new StringBuilder();

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      message.append(part);
      if (last) {
        String text = message.toString();
        message.setLength(0);
        Matcher reply = REPLY.matcher(text);
        if (reply.find()) {
          Optional.ofNullable(pending.remove(Integer.valueOf(reply.group(1))))
              .ifPresent(caller -> caller.complete(text));
        } else {
          events.add(text);
        }
      }
      from.request(1);
      return CompletableFuture.completedFuture(null);
    }
  }
}

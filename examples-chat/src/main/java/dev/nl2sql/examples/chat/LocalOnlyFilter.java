package dev.nl2sql.examples.chat;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Keeps a page that has no sign-in to this machine, and lets it load only its own files. */
@Component
class LocalOnlyFilter extends OncePerRequestFilter {
  // Another site can point its own name at loopback, and would then count as this origin.
  private static final Set<String> HOSTS = Set.of("127.0.0.1", "localhost");
  private static final long MAX_BODY_BYTES = 4 << 20;

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    response.setHeader(
        "Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'");
    response.setHeader("X-Content-Type-Options", "nosniff");
    long length = request.getContentLengthLong();
    if (!HOSTS.contains(request.getServerName())) {
      response.sendError(HttpServletResponse.SC_FORBIDDEN);
    } else if (request.getMethod().equals("POST") && length < 0) {
      response.sendError(HttpServletResponse.SC_LENGTH_REQUIRED);
    } else if (length > MAX_BODY_BYTES) {
      response.sendError(HttpServletResponse.SC_REQUEST_ENTITY_TOO_LARGE);
    } else {
      chain.doFilter(request, response);
    }
  }
}

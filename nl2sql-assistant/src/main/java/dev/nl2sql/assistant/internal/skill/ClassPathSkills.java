package dev.nl2sql.assistant.internal.skill;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.ConfigurationException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Loads skills from the folders and jars of a class path. */
public final class ClassPathSkills {
  private ClassPathSkills() {}

  /** Loads the skill that a folder is, or else those that its subfolders are, in every jar. */
  public static List<Skill> load(ClassLoader loader, String path) {
    String folder = path.replaceAll("^/+|/+$", "");
    try {
      // Asking for the file works even in a jar that has no entries for its folders.
      List<URL> single = Collections.list(loader.getResources(folder + "/" + Skill.FILE));
      List<URL> found = single.isEmpty() ? Collections.list(loader.getResources(folder)) : single;
      List<Skill> skills = new ArrayList<>();
      for (URL url : found) {
        if (url.openConnection() instanceof JarURLConnection jar) {
          skills.addAll(fromJar(jar, !single.isEmpty()));
        } else {
          Path place = Path.of(url.toURI());
          skills.addAll(
              SkillFolders.load(single.isEmpty() ? place : requireNonNull(place.getParent())));
        }
      }
      if (skills.isEmpty()) {
        throw new ConfigurationException(
            "The class path has no skill in '"
                + folder
                + "'. A skill is a folder with a SKILL.md.");
      }
      return skills;
    } catch (IOException | URISyntaxException | FileSystemNotFoundException e) {
      throw new ConfigurationException(
          "The skills in '" + folder + "' on the class path cannot be read: " + e, e);
    }
  }

  private static List<Skill> fromJar(JarURLConnection connection, boolean single)
      throws IOException {
    String entryName = connection.getEntryName().replaceAll("/$", "");
    String own = single ? entryName.substring(0, entryName.lastIndexOf('/')) : entryName;
    String prefix = own + "/";
    String parent = single ? own.substring(0, own.lastIndexOf('/') + 1) : prefix;
    Map<String, SkillFiles> skills = new TreeMap<>();
    // A cached jar is shared, and could not be closed.
    connection.setUseCaches(false);
    try (JarFile jar = connection.getJarFile()) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.isDirectory() || !entry.getName().startsWith(prefix)) {
          continue;
        }
        List<String> parts = List.of(entry.getName().substring(parent.length()).split("/", -1));
        if (parts.size() > 1 && parts.stream().noneMatch(SkillFiles::isIgnored)) {
          SkillFiles files =
              skills.computeIfAbsent(
                  parts.get(0), name -> new SkillFiles(jar.getName() + "!/" + parent + name));
          try (InputStream in = jar.getInputStream(entry)) {
            files.add(String.join("/", parts.subList(1, parts.size())), in);
          }
        }
      }
    }
    return skills.entrySet().stream().map(each -> each.getValue().toSkill(each.getKey())).toList();
  }
}

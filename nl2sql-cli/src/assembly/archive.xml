<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>src/dist/bin/nl2sql</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/dist/bin/nl2sql.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>src/dist/drivers/README.txt</source>
      <outputDirectory>drivers</outputDirectory>
    </file>
    <file>
      <source>../LICENSE</source>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>src/dist/licenses</directory>
      <outputDirectory>licenses</outputDirectory>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <!-- Two libraries may share an artifact's name. -->
      <outputFileNameMapping>${artifact.groupId}.${artifact.artifactId}-${artifact.baseVersion}.jar</outputFileNameMapping>
      <excludes>
        <exclude>com.h2database:h2</exclude>
        <exclude>io.trino:trino-jdbc</exclude>
        <exclude>org.duckdb:duckdb_jdbc</exclude>
        <exclude>org.mariadb.jdbc:mariadb-java-client</exclude>
        <exclude>org.postgresql:postgresql</exclude>
      </excludes>
    </dependencySet>
    <!-- These can be deleted or replaced. SQLite's driver stays in lib, as the sample shop needs it. -->
    <dependencySet>
      <outputDirectory>drivers</outputDirectory>
      <includes>
        <include>com.h2database:h2</include>
        <include>io.trino:trino-jdbc</include>
        <include>org.duckdb:duckdb_jdbc</include>
        <include>org.mariadb.jdbc:mariadb-java-client</include>
        <include>org.postgresql:postgresql</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>

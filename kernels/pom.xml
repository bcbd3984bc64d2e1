<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>samovar</groupId>
    <artifactId>samovar-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>samovar-kernels</artifactId>
  <description>The numerics: no Spark, Hadoop or files.</description>

  <dependencies>
    <dependency>
      <groupId>com.aparapi</groupId>
      <artifactId>aparapi</artifactId>
      <version>3.0.2</version>
      <exclusions>
        <!-- It would displace Spark's own. -->
        <exclusion>
          <groupId>org.scala-lang</groupId>
          <artifactId>scala-library</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- The version that Spark ships, in 3.5 and in 4. -->
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>

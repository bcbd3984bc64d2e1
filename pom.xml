<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>samovar</groupId>
  <artifactId>samovar-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Samovar</name>
  <description>A heat and diffusion solver that runs as an Apache Spark batch job.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>kernels</module>
    <module>spark-job</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Not `release`, which hides the Vector API's internals from a newer JDK's compiler. -->
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <samovar.root>${maven.multiModuleProjectDirectory}</samovar.root>
    <!-- The launcher builds into a folder of its own. -->
    <samovar.build>target</samovar.build>
    <!-- The classes that the JIT optimises in a test. -->
    <samovar.optimised>samovar.*</samovar.optimised>
    <spark.version>4.1.4</spark.version>
    <scala.binary.version>2.13</scala.binary.version>
    <!-- Spark 4.1 brings 3.4.2, which cannot log in on Java 23 or newer (HADOOP-19212). -->
    <hadoop.version>3.4.3</hadoop.version>
    <samovar.archive>samovar-${project.version}</samovar.archive>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.apache.hadoop</groupId>
        <artifactId>hadoop-client-api</artifactId>
        <version>${hadoop.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.hadoop</groupId>
        <artifactId>hadoop-client-runtime</artifactId>
        <version>${hadoop.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.6</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>${project.basedir}/${samovar.build}</directory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <compilerArgs>
            <!-- Aparapi needs the local variable tables to translate a kernel. -->
            <arg>-g</arg>
            <arg>--add-modules=jdk.incubator.vector</arg>
            <!-- Or the JVM generates code for each + of strings when it first meets it, which slows a small run. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <version>3.4.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <!-- A test mostly waits on one thread, for a Spark round or a launch. -->
          <forkCount>2</forkCount>
          <!-- The last in this order are short, so neither fork waits long for the other. -->
          <runOrder>alphabetical</runOrder>
          <!-- The optimising compiler is kept for the numerics, and for the parser with which Spark cleans closures. -->
          <argLine>"@${samovar.root}/conf/jvm.options" "-XX:CompileCommand=MaxNodeLimit,*::*,0" "-XX:CompileCommand=MaxNodeLimit,${samovar.optimised}::*,80000" "-XX:CompileCommand=MaxNodeLimit,org.apache.xbean.asm9.*::*,80000"</argLine>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <!-- Or PoCL compiles the kernel once more for each size of work-group, at 20 s each. -->
            <POCL_WORK_GROUP_SPECIALIZATION>0</POCL_WORK_GROUP_SPECIALIZATION>
          </environmentVariables>
          <systemPropertyVariables>
            <samovar.root>${samovar.root}</samovar.root>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.10.4</version>
        <configuration>
          <java>
            <palantirJavaFormat>
              <version>2.97.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- mvn -Pspark-3.5 package. One jar cannot serve both, as Scala's collections differ. -->
      <id>spark-3.5</id>
      <properties>
        <!-- The oldest of its line, so that nothing newer in Spark or its libraries is relied on. -->
        <spark.version>3.5.0</spark.version>
        <scala.binary.version>2.12</scala.binary.version>
        <hadoop.version>3.3.4</hadoop.version>
        <samovar.build>target/spark-3.5</samovar.build>
        <samovar.archive>samovar-${project.version}-spark3.5</samovar.archive>
      </properties>
      <dependencyManagement>
        <dependencies>
          <dependency>
            <!-- As in Spark's distribution. Maven would take Avro's, which is too old for Spark's Jackson Databind. -->
            <groupId>com.fasterxml.jackson.core</groupId>
            <artifactId>jackson-core</artifactId>
            <version>2.15.2</version>
          </dependency>
        </dependencies>
      </dependencyManagement>
    </profile>

    <profile>
      <!-- OpenCL drivers install signal handlers, which crash the JVM unless they are chained to its own. -->
      <id>chain-signals</id>
      <activation>
        <file>
          <exists>${java.home}/lib/libjsig.so</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <environmentVariables>
                <LD_PRELOAD>${java.home}/lib/libjsig.so</LD_PRELOAD>
              </environmentVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <!-- mvn -Plint clean compile -->
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-checkstyle-plugin</artifactId>
            <version>3.6.0</version>
            <dependencies>
              <dependency>
                <groupId>com.puppycrawl.tools</groupId>
                <artifactId>checkstyle</artifactId>
                <version>12.3.1</version>
              </dependency>
            </dependencies>
            <configuration>
              <configLocation>${samovar.root}/.mvn/checkstyle.xml</configLocation>
              <includeTestSourceDirectory>true</includeTestSourceDirectory>
              <includeResources>false</includeResources>
              <includeTestResources>false</includeTestResources>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xplugin:ErrorProne -XepDisableAllWarnings -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=samovar -XepOpt:NullAway:ExcludedFieldAnnotations=picocli.CommandLine.Spec,picocli.CommandLine.Mixin -Xep:UnusedVariable:ERROR -Xep:UnusedMethod:ERROR -Xep:MissingOverride:ERROR -Xep:DefaultCharset:ERROR -Xep:StringCaseLocaleUsage:ERROR -Xep:NarrowingCompoundAssignment:ERROR -Xep:IntLongMath:ERROR</arg>
                  </compilerArgs>
                  <annotationProcessorPaths>
                    <path>
                      <groupId>com.google.errorprone</groupId>
                      <artifactId>error_prone_core</artifactId>
                      <version>2.42.0</version>
                    </path>
                    <path>
                      <groupId>com.uber.nullaway</groupId>
                      <artifactId>nullaway</artifactId>
                      <version>0.13.2</version>
                    </path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

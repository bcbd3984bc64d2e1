package samovar;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    /** Each package may use those before it. */
    private static final List<String> KERNELS =
            packages("grid", "reduce", "device", "chunk", "solver", "result", "physics", "bench");

    private static final List<String> LAYERS = Stream.concat(
                    KERNELS.stream(),
                    packages(
                            "combine",
                            "storage",
                            "zarr",
                            "input",
                            "cluster",
                            "output",
                            "run",
                            "tealeaf.report",
                            "jacobi",
                            "hotspot",
                            "sweep",
                            "api",
                            "sql",
                            "cli")
                            .stream())
            .toList();

    /** It lies within the layer of {@code input}: above the settings, and below the {@code Case} that holds a deck. */
    private static final String DECKS = "samovar.tealeaf.deck";

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("samovar");

    private static List<String> packages(String... names) {
        return Stream.of(names).map(name -> "samovar." + name + "..").toList();
    }

    private static String[] array(List<String> packages) {
        return packages.toArray(String[]::new);
    }

    @Test
    void everyClassBelongsToALayer() {
        classes()
                .that()
                .resideOutsideOfPackage(DECKS)
                .should()
                .resideInAnyPackage(array(LAYERS))
                .check(PRODUCT);
    }

    @Test
    void noLayerUsesALaterOne() {
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(array(LAYERS.subList(0, layer)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(LAYERS.get(layer))
                    .check(PRODUCT);
        }
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("samovar.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"samovar.api", "samovar.combine"})
    void noInternalTypeShowsInThePublicApi(String publicPackage) {
        List<JavaClass> api = PRODUCT.getPackage(publicPackage).getClasses().stream()
                .filter(type -> !type.isArray() && type.getModifiers().contains(JavaModifier.PUBLIC))
                .toList();
        Stream<JavaClass> inMembers = api.stream()
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream());
        Stream<JavaClass> inherited = api.stream().flatMap(type -> type.getAllClassesSelfIsAssignableTo().stream());
        assertThat(Stream.concat(inMembers, inherited)
                        .filter(type -> type.getName().startsWith("samovar.")))
                .hasSameElementsAs(api);
    }

    @Test
    void decksLieInTheLayerOfInput() {
        int input = LAYERS.indexOf("samovar.input..");
        noClasses()
                .that()
                .resideInAPackage(DECKS)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(array(LAYERS.subList(input + 1, LAYERS.size())))
                .check(PRODUCT);
    }

    @Test
    void teaLeafIsKnownOnlyWhereDecksAreReadRunOrErased() {
        assertThat(usersOf("samovar.tealeaf"))
                .containsExactlyInAnyOrder(
                        "Case", "Cases", "ResultFolder", "Job", "SweepRunner", "SmallCaseTask", "TeaLeafCommand");
        onlyIn("samovar.physics.tealeaf..", "samovar.physics.tealeaf..", "samovar.tealeaf..");
    }

    @Test
    void jacobiIsKnownOnlyToItsCommand() {
        assertThat(usersOf("samovar.jacobi")).containsExactly("JacobiCommand");
    }

    @Test
    void hotSpotIsKnownOnlyToItsCommand() {
        assertThat(usersOf("samovar.hotspot")).containsExactly("HotSpotCommand");
    }

    @Test
    void combineIsUsedByNothingAndUsesOnlyTheReductions() {
        assertThat(usersOf("samovar.combine")).isEmpty();
        noClasses()
                .that()
                .resideInAPackage("samovar.combine")
                .should()
                .dependOnClassesThat(
                        resideInAPackage("samovar..").and(resideOutsideOfPackages("samovar.combine", "samovar.reduce")))
                .check(PRODUCT);
    }

    @Test
    void noTwoJavaFilesShareAName() throws IOException {
        List<String> names = new ArrayList<>();
        for (String module : List.of("kernels", "spark-job")) {
            try (Stream<Path> files = Files.walk(Path.of(System.getProperty("samovar.root"), module, "src"))) {
                files.map(file -> file.getFileName().toString())
                        .filter(name -> name.matches("[A-Z].*\\.java"))
                        .forEach(names::add);
            }
        }
        assertThat(names).contains("Main.java").doesNotHaveDuplicates();
    }

    @Test
    void aparapiAndOpenClStayInTheirDevice() {
        onlyIn("com.aparapi..", "samovar.device.aparapi");
        onlyIn("org.lwjgl..", "samovar.device.aparapi");
    }

    @Test
    void theVectorApiStaysInTheCpuDevice() {
        onlyIn("jdk.incubator.vector..", "samovar.device.cpu");
    }

    @Test
    void sparkStaysInTheClusterPathAndThoseWhoStartIt() {
        onlyIn(
                "org.apache.spark..",
                array(packages("combine", "cluster", "run", "jacobi", "sweep", "api", "sql", "cli")));
        onlyIn("scala..", "samovar.combine..", "samovar.cluster..");
    }

    @Test
    void picocliStaysInTheCommandLine() {
        onlyIn("picocli..", "samovar.cli..");
    }

    @Test
    void theKernelsKnowNothingOfHadoopOrFiles() {
        noClasses()
                .that()
                .resideInAnyPackage(array(KERNELS))
                .and()
                // It asks /proc which libraries this process has loaded.
                .doNotHaveFullyQualifiedName("samovar.device.aparapi.OpenCl")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("(org\\.apache\\.hadoop\\.|java\\.nio\\.file\\.|java\\.io\\.(RandomAccess)?File).*")
                .check(PRODUCT);
    }

    @Test
    void nothingPrintsPastTheCommandLinesWriters() {
        NO_CLASSES_SHOULD_ACCESS_STANDARD_STREAMS.check(PRODUCT);
    }

    /** The top-level classes outside a package and those below it that use any of them. */
    private static List<String> usersOf(String fenced) {
        return PRODUCT.getPackage(fenced).getClassDependenciesToThisPackageTree().stream()
                .map(use -> use.getOriginClass().getName().replaceAll(".*\\.|\\$.*", ""))
                .distinct()
                .toList();
    }

    private static void onlyIn(String library, String... users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(users)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }
}

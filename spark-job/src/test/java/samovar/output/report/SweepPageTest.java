package samovar.output.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import samovar.input.sweep.Sweep;
import samovar.input.sweep.SweepReader;

class SweepPageTest {
    private static final String ROD = """
            vars { a = 1, b = 1, c = 1 }
            grid { cells = [8], size = [1] }
            materials.clay.conductivity = ${vars.a}
            regions = [{ material = clay, power = ${vars.b} }]
            boundaries.end { face = x-min, temperature = ${vars.c} }
            sweep { table = rows.csv, grid.vars { b = [1, 2, 3, 4], c = [1, 2, 3, 4, 5] } }
            """;

    @Test
    void keysAreHeldUntilTheCurvesCanBeToldApart(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("rows.csv"), "vars.a,tags.note\n3,<b>x</b>\n,y\n2,z\n");
        Path rod = Files.writeString(folder.resolve("rod.conf"), ROD);
        Sweep sweep = new SweepReader(rod.toString(), List.of(), new Configuration()).read();
        List<String> headers = List.of("case", "status", "error", "version", "a", "note", "b", "c", "mean");
        List<List<String>> rows = sweep.points().stream()
                .map(point -> Stream.of(
                                Stream.of(point.name(), "ok", "", "0"),
                                sweep.keys().stream().map(point::valueOf),
                                Stream.of(point.valueOf("vars.b") + point.valueOf("vars.c")))
                        .flatMap(cells -> cells)
                        .toList())
                .toList();
        Path page = Files.writeString(
                folder.resolve(Page.NAME), SweepPage.of(sweep, headers, List.of("mean"), rows, List.of()));

        String script = """
                const legend = () => [...document.querySelectorAll('.u-label')].map((one) => one.textContent).join('; ');
                console.log($('omitted').textContent);
                console.log(legend());
                const [b, c] = $('held').querySelectorAll('select');
                [b.selectedIndex, c.selectedIndex] = [0, 2];
                c.onchange();
                console.log(legend());
                console.log(document.querySelectorAll('b').length);
                """;
        assertThat(Browser.visit(page, script, folder))
                .containsExactly(
                        "Not drawn, as their vars.a is empty: 20 cases.",
                        "vars.a; vars.c = 1; vars.c = 2; vars.c = 3; vars.c = 4; vars.c = 5",
                        "vars.a; vars.b = 1; vars.b = 2; vars.b = 3; vars.b = 4",
                        "0");
    }
}

package samovar.output.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import samovar.grid.Spacing;
import samovar.input.Case;
import samovar.output.picture.Palette;
import samovar.output.picture.PixelAxis;
import samovar.output.picture.Units;
import samovar.output.picture.View;
import samovar.physics.Problem;
import samovar.storage.Resources;

/**
 * Makes report.html. All that comes from the user enters as JSON with no {@code <} in it, and the page's script sets it
 * as text only. Every part is cut to a bounded size, and together they stay under 12 MB.
 */
public final class Page {
    public static final String NAME = "report.html";

    private static final String OWN = "samovar/output/report/";
    private static final String UPLOT = "META-INF/resources/webjars/uplot/1.6.30/";
    private static final Pattern SLOT = Pattern.compile("\\{\\{([^}]+)}}");
    static final int MOST_ROWS = 200;
    private static final int MOST_FITTED = 12;
    private static final int MOST_RANKED = 20;
    private static final int LONGEST_TEXT = 100_000;

    static final ObjectMapper JSON = new ObjectMapper();

    /** A sweep makes a page for each of its cases. */
    private static final Map<String, String> TEXTS = new ConcurrentHashMap<>();

    private Page() {}

    /** The page of a run that has ended with these fields of result.json. */
    public static String of(Case input, JsonNode result, Report report) {
        Units units = Units.of(input.problem());
        ObjectNode data = common(input).put("solver", input.solver().description());
        data.setAll(JSON.<ObjectNode>valueToTree(report.data()));
        ArrayNode views = data.putArray("views");
        for (View view : View.of(input.problem().grid(), units)) {
            views.addObject()
                    .put("caption", view.caption())
                    .put("isLine", view.isLine())
                    .putPOJO("across", pixelAxis(view.across(), units))
                    .putPOJO("up", pixelAxis(view.up(), units));
        }
        data.set("result", bounded(result.deepCopy()));
        return fill("page.html", data);
    }

    /** What every page about one case knows. */
    static ObjectNode common(Case input) {
        Problem problem = input.problem();
        return JSON.createObjectNode()
                .put("name", Report.shortened(input.name()))
                .put("case", StringUtils.abbreviate(input.resolved(), LONGEST_TEXT))
                .put("steady", problem.isSteady())
                .put(
                        "axesLeftOut",
                        switch (problem.grid().coordinates()) {
                            case CARTESIAN -> 3 - problem.grid().axes().size();
                            case CYLINDRICAL -> 2 - problem.grid().axes().size();
                            case SPHERICAL -> 0;
                        })
                .put("quantity", problem.legend().diffusant().quantity())
                .putPOJO(
                        "cells",
                        problem.grid().spacings().stream().map(Spacing::cells).toList())
                .putPOJO("units", Units.of(problem))
                .putPOJO("palette", Palette.COLOURS)
                .put("void", Palette.VOID);
    }

    /** A template with its data, scripts and styles, and the templates that it names. */
    static String fill(String template, JsonNode data) {
        String source = text(OWN + template);
        StringBuilder page = new StringBuilder();
        int end = 0;
        for (Matcher slot = SLOT.matcher(source); slot.find(); end = slot.end()) {
            page.append(source, end, slot.start()).append(filling(slot.group(1), data));
        }
        return page.append(source, end, source.length()).toString();
    }

    private static String filling(String slot, JsonNode data) {
        if (slot.equals("data")) {
            return data.toString().replace("<", "\\u003c");
        }
        if (slot.endsWith(".html")) {
            return fill(slot, data);
        }
        return text(slot.startsWith("uplot/") ? UPLOT + slot.substring(6) : OWN + slot);
    }

    /** The result, with each table of named things as a list of its first rows, and a count of the rest. */
    private static JsonNode bounded(ObjectNode result) {
        for (String name : List.of("probes", "regions", "heat-flow", "flow", "materials")) {
            JsonNode group = result.path(name);
            ObjectNode table = result.putObject(name).put("leftOut", Math.max(0, group.size() - MOST_ROWS));
            ArrayNode rows = table.putArray("rows");
            group.properties().stream()
                    .limit(MOST_ROWS)
                    .forEach(row ->
                            rows.addArray().add(Report.shortened(row.getKey())).add(row.getValue()));
        }
        result.set("sensitivity", weightiest(result.path("sensitivity")));
        if (result.at("/misfit/curves") instanceof ObjectNode curves) {
            curves.retain(curves.properties().stream()
                    .limit(MOST_FITTED)
                    .map(Map.Entry::getKey)
                    .toList());
        }
        ArrayNode studies = JSON.createArrayNode();
        addStudies("", result.path("convergence"), studies);
        result.set("convergence", studies);
        return result.put("error", StringUtils.abbreviate(result.path("error").asText(), LONGEST_TEXT / 10));
    }

    /** For each result, its derivatives by the variables that matter most, in that order. */
    private static ArrayNode weightiest(JsonNode derivatives) {
        Map<String, List<JsonNode>> byResult = new LinkedHashMap<>();
        derivatives.forEach(one -> byResult.computeIfAbsent(one.path("of").asText(), first -> new ArrayList<>())
                .add(one));
        ArrayNode rankings = JSON.createArrayNode();
        byResult.values()
                .forEach(all -> all.stream()
                        .sorted(Comparator.comparingDouble(
                                one -> -Math.abs(one.path("scaled").asDouble())))
                        .limit(MOST_RANKED)
                        .forEach(rankings.addArray()::add));
        return rankings;
    }

    /** The first studies in a tree of them, each with the name of its value. */
    private static void addStudies(String name, JsonNode tree, ArrayNode rows) {
        if (!tree.path("values").isArray()) {
            tree.properties().forEach(group -> addStudies(name + " " + group.getKey(), group.getValue(), rows));
        } else if (rows.size() < MOST_ROWS) {
            rows.addArray().add(Report.shortened(name.strip())).add(tree);
        }
    }

    private static Map<String, Object> pixelAxis(PixelAxis pixelAxis, Units units) {
        return Map.of(
                "axis", pixelAxis.axis().label(),
                "edges",
                        IntStream.rangeClosed(0, pixelAxis.bins())
                                .mapToDouble(bin -> pixelAxis.edge(bin) * units.perLength())
                                .toArray(),
                "binOfPixel",
                        IntStream.range(0, pixelAxis.pixels())
                                .map(pixelAxis::binOfPixel)
                                .toArray());
    }

    private static String text(String resource) {
        return TEXTS.computeIfAbsent(resource, name -> new String(Resources.read(name), StandardCharsets.UTF_8));
    }
}

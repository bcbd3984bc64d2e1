package samovar.device.graph;

import samovar.device.GraphLevel;

/**
 * Gaussian elimination on a small graph, with no subtraction: a pivot is m plus the conductances that remain, so it
 * keeps its digits at any contrast. A part that nothing holds has a last pivot of exactly 0, which is passed over.
 */
public final class Elimination {
    /** The conductance from each node to those after it, as far as any that it or an earlier one reaches. */
    private final double[][] rows;

    private final double[] inversePivots;

    public Elimination(GraphLevel graph) {
        int nodes = graph.nodes();
        rows = new double[nodes][];
        inversePivots = new double[nodes];
        double[] m = new double[nodes];
        for (int node = 0, end = 0; node < nodes; node++) {
            m[node] = graph.m()[node];
            end = Math.max(end, node + 1);
            for (int edge = graph.firstEdge()[node]; edge < graph.firstEdge()[node + 1]; edge++) {
                end = Math.max(end, graph.targets()[edge] + 1);
            }
            rows[node] = new double[end - node - 1];
            for (int edge = graph.firstEdge()[node]; edge < graph.firstEdge()[node + 1]; edge++) {
                if (graph.targets()[edge] > node) {
                    rows[node][graph.targets()[edge] - node - 1] += graph.conductances()[edge];
                }
            }
        }
        for (int node = 0; node < nodes; node++) {
            eliminate(node, m);
        }
    }

    public double[] solve(double[] f) {
        double[] x = f.clone();
        for (int node = 0; node < x.length; node++) {
            addMultiple(rows[node], 0, x[node] * inversePivots[node], x, node + 1);
        }
        for (int node = x.length - 1; node >= 0; node--) {
            double sum = x[node];
            double[] row = rows[node];
            for (int n = 0; n < row.length; n++) {
                sum += row[n] * x[node + 1 + n];
            }
            x[node] = sum * inversePivots[node];
        }
        return x;
    }

    private void eliminate(int node, double[] m) {
        double[] row = rows[node];
        double pivot = m[node];
        for (double conductance : row) {
            pivot += conductance;
        }
        inversePivots[node] = pivot > 0 ? 1 / pivot : 0;
        for (int n = 0; n < row.length; n++) {
            double share = row[n] * inversePivots[node];
            if (share > 0) {
                m[node + 1 + n] += share * m[node];
                addMultiple(row, n + 1, share, rows[node + 1 + n], 0);
            }
        }
    }

    /** Adds a multiple of the rest of a row to an array, from a place in each. */
    private static void addMultiple(double[] row, int from, double factor, double[] target, int to) {
        for (int n = from; n < row.length; n++) {
            target[to + n - from] += factor * row[n];
        }
    }
}

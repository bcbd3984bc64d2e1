package samovar.device.aparapi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Box;

/**
 * The programs of some expressions, for launches on a box. An expression that has too many fields or nests too deeply
 * for one launch has parts of it worked out first, into fields that last until this is closed. That changes no bit.
 */
final class Evaluation implements AutoCloseable {
    private final CommandQueue queue;
    private final OpenClFields fields;
    private final Box box;
    private final Buffers buffers;
    private final Map<Field, Object> parts = new HashMap<>();

    Evaluation(CommandQueue queue, OpenClFields fields, Box box) {
        this.queue = queue;
        this.fields = fields;
        this.box = box;
        buffers = new Buffers(queue);
    }

    Program program(Expression expression) {
        Program whole = compile(expression);
        return whole.fits() ? whole : compile(fitted(expression));
    }

    @Override
    public void close() {
        buffers.close();
    }

    private Expression fitted(Expression expression) {
        if (compile(expression).fits()) {
            return expression;
        }
        List<Expression> operands =
                new ArrayList<>(expression.operands().stream().map(this::fitted).toList());
        for (int n = 0; !compile(withOperands(expression, operands)).fits(); n++) {
            operands.set(n, workedOut(operands.get(n)));
        }
        return withOperands(expression, operands);
    }

    private Field workedOut(Expression part) {
        Field field = Field.of("part " + parts.size());
        double[] values = buffers.doubles(fields.length());
        queue.run(ExpressionKernel.storing(compile(part), fields.level(), box, values));
        parts.put(field, values);
        return field;
    }

    private Program compile(Expression expression) {
        return new Program(
                expression, field -> Objects.requireNonNullElseGet(parts.get(field), () -> fields.handle(field)));
    }

    private static Expression withOperands(Expression expression, List<Expression> operands) {
        if (expression instanceof Expression.Lookup lookup) {
            return new Expression.Lookup(operands.get(0), lookup.table());
        }
        if (expression instanceof Expression.Interpolated curve) {
            return new Expression.Interpolated(operands.get(0), curve.spline());
        }
        return new Expression.Apply(((Expression.Apply) expression).operation(), List.copyOf(operands));
    }
}

package samovar.device.aparapi;

import com.aparapi.Config;
import com.aparapi.internal.exception.AparapiException;
import com.aparapi.internal.model.ClassModel;
import com.aparapi.internal.model.Entrypoint;
import com.aparapi.internal.model.MethodModel;
import com.aparapi.internal.writer.KernelWriter;
import java.lang.reflect.Field;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * A kernel in OpenCL C, as Aparapi writes it.
 *
 * @param parameters the fields that it takes, in order. An int that these kernels do not use follows them
 */
record Translation(String source, List<Field> parameters) {
    /** A compiler must not fuse a product and a sum as it pleases. */
    private static final String PREAMBLE = "#pragma OPENCL FP_CONTRACT OFF\n";

    /** Aparapi warns of what class files have gained since Java 8. A logger keeps its level only while it is held. */
    private static final Logger LOG = Logger.getLogger(Config.getLoggerName());

    private static final Map<Class<? extends Traversal>, Translation> KNOWN = new HashMap<>();

    /** Aparapi's models of classes are shared, and not safe for several threads. */
    static synchronized Translation of(Class<? extends Traversal> kernel) {
        return KNOWN.computeIfAbsent(kernel, Translation::translate);
    }

    private static Translation translate(Class<? extends Traversal> kernel) {
        LOG.setLevel(Level.SEVERE);
        try {
            Entrypoint entry = ClassModel.createClassModel(kernel).getEntrypoint();
            // Aparapi's own order can put a function after its caller.
            Set<MethodModel> ordered = new LinkedHashSet<>();
            entry.getCalledMethods().forEach(method -> addAfterCallees(method, ordered));
            entry.getCalledMethods().clear();
            entry.getCalledMethods().addAll(ordered);
            return new Translation(PREAMBLE + KernelWriter.writeToString(entry), entry.getReferencedFields());
        } catch (AparapiException e) {
            throw new IllegalStateException("Aparapi cannot translate " + kernel.getName(), e);
        }
    }

    private static void addAfterCallees(MethodModel method, Set<MethodModel> ordered) {
        // Drivers know a program that they have compiled before by its text, so a hash must not decide the order.
        method.getCalledMethods().stream()
                .sorted(Comparator.comparing(MethodModel::getName))
                .forEach(callee -> addAfterCallees(callee, ordered));
        ordered.add(method);
    }
}

package samovar.device.aparapi;

import static org.lwjgl.opencl.CL10.CL_KERNEL_WORK_GROUP_SIZE;
import static org.lwjgl.opencl.CL10.CL_PROGRAM_BUILD_LOG;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL10.clBuildProgram;
import static org.lwjgl.opencl.CL10.clCreateKernel;
import static org.lwjgl.opencl.CL10.clCreateProgramWithSource;
import static org.lwjgl.opencl.CL10.clEnqueueNDRangeKernel;
import static org.lwjgl.opencl.CL10.clGetKernelWorkGroupInfo;
import static org.lwjgl.opencl.CL10.clGetProgramBuildInfo;
import static org.lwjgl.opencl.CL10.clSetKernelArg;
import static org.lwjgl.opencl.CL10.clSetKernelArg1d;
import static org.lwjgl.opencl.CL10.clSetKernelArg1f;
import static org.lwjgl.opencl.CL10.clSetKernelArg1i;
import static org.lwjgl.opencl.CL10.clSetKernelArg1p;

import com.aparapi.Kernel;
import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import samovar.device.DeviceException;

/** A class of kernels, compiled for one card. One thread launches it at a time. */
final class CompiledKernel {
    /** A processor runs a work-group's threads one after another, and pays to start each. */
    private static final int PROCESSOR_GROUP = 4;

    private final long id;
    private final List<Field> parameters;
    private final BitSet local = new BitSet();
    private final @Nullable Number[] arguments;
    private final PointerBuffer threads = BufferUtils.createPointerBuffer(1);
    private final PointerBuffer group = BufferUtils.createPointerBuffer(1);

    CompiledKernel(Card card, long context, Class<? extends Traversal> kernel) {
        Translation translation = Translation.of(kernel);
        parameters = translation.parameters();
        arguments = new Number[parameters.size()];
        for (int n = 0; n < arguments.length; n++) {
            local.set(n, parameters.get(n).isAnnotationPresent(Kernel.Local.class));
            // Or every launch would check it.
            parameters.get(n).setAccessible(true);
        }
        long program = OpenCl.create(
                "take a kernel", status -> clCreateProgramWithSource(context, translation.source(), status));
        if (clBuildProgram(program, card.id(), "-w", null, 0) != CL_SUCCESS) {
            throw new DeviceException(card.name() + " could not compile " + kernel.getSimpleName() + ": "
                    + OpenCl.text(
                            (log, size) -> clGetProgramBuildInfo(program, card.id(), CL_PROGRAM_BUILD_LOG, log, size)));
        }
        id = OpenCl.create("make a kernel", status -> clCreateKernel(program, "run", status));
        OpenCl.check(clSetKernelArg1i(id, parameters.size(), 0), "set an argument");
        // A kernel that needs many registers may get fewer threads than the device's own limit. Any power of two will
        // do.
        OpenCl.check(
                clGetKernelWorkGroupInfo(id, card.id(), CL_KERNEL_WORK_GROUP_SIZE, group, null), "describe a kernel");
        group.put(0, Math.min(Long.highestOneBit(group.get(0)), card.isGpu() ? Tiling.GROUP : PROCESSOR_GROUP));
    }

    /** Queues a launch, with the values that the kernel's fields have now, and the buffer that stands for each array. */
    void enqueue(long queue, Traversal kernel, ToLongFunction<Object> buffers) {
        for (int n = 0; n < parameters.size(); n++) {
            Object value = valueOf(parameters.get(n), kernel);
            // The driver keeps an argument until it is set again. A buffer may have been freed meanwhile.
            if (!(value instanceof Number && value.equals(arguments[n]))) {
                OpenCl.check(set(n, value, buffers), "set an argument");
                arguments[n] = value instanceof Number number ? number : null;
            }
        }
        threads.put(0, kernel.groups() * group.get(0));
        OpenCl.check(clEnqueueNDRangeKernel(queue, id, 1, null, threads, group, null, null), "launch a kernel");
    }

    private int set(int n, Object value, ToLongFunction<Object> buffers) {
        if (value instanceof Integer whole) {
            return clSetKernelArg1i(id, n, whole);
        }
        if (value instanceof Float single) {
            return clSetKernelArg1f(id, n, single);
        }
        if (value instanceof Double wide) {
            return clSetKernelArg1d(id, n, wide);
        }
        return local.get(n)
                ? clSetKernelArg(id, n, Elements.of(value).bytes(value))
                : clSetKernelArg1p(id, n, buffers.applyAsLong(value));
    }

    private static Object valueOf(Field parameter, Traversal kernel) {
        try {
            return parameter.get(kernel);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}

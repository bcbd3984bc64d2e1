package samovar.device.aparapi;

import static org.lwjgl.opencl.CL10.CL_DEVICE_EXTENSIONS;
import static org.lwjgl.opencl.CL10.CL_DEVICE_GLOBAL_MEM_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_MAX_MEM_ALLOC_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_NAME;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_GPU;
import static org.lwjgl.opencl.CL10.clGetDeviceInfo;

/**
 * An OpenCL device, as its driver describes it.
 *
 * @param platform the driver
 * @param bufferBytes the size of its largest buffer
 */
record Card(
        long platform, long id, String name, boolean isGpu, boolean hasDoubles, long memoryBytes, long bufferBytes) {
    static Card of(long platform, long id) {
        return new Card(
                platform,
                id,
                text(id, CL_DEVICE_NAME),
                (number(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0,
                text(id, CL_DEVICE_EXTENSIONS).contains("cl_khr_fp64"),
                number(id, CL_DEVICE_GLOBAL_MEM_SIZE),
                number(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
    }

    private static String text(long id, int property) {
        return OpenCl.text((answer, size) -> clGetDeviceInfo(id, property, answer, size));
    }

    private static long number(long id, int property) {
        long[] answer = new long[1];
        OpenCl.check(clGetDeviceInfo(id, property, answer, null), "describe a device");
        return answer[0];
    }
}

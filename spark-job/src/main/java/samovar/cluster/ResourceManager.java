package samovar.cluster;

import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.ipc.RPC;
import org.apache.hadoop.yarn.api.ApplicationMasterProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterRequest;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.ClientRMProxy;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.InvalidApplicationMasterRequestException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.slf4j.LoggerFactory;

/** YARN's resource manager. Only here are YARN's classes loaded, so other runs do without them. */
final class ResourceManager {
    private static final long POLL_MILLISECONDS = 100;

    private ResourceManager() {}

    static void conclude(boolean succeeded, String diagnostics) {
        try {
            ApplicationMasterProtocol manager = ClientRMProxy.createRMProxy(
                    new YarnConfiguration(new SparkStarter(null, Map.of()).hadoopConf()),
                    ApplicationMasterProtocol.class);
            try {
                // Spark reports the success of an application that it has registered, with a link to its history.
                if (register(manager) || !succeeded) {
                    finish(manager, succeeded, diagnostics);
                }
            } finally {
                RPC.stopProxy(manager);
            }
        } catch (IOException | YarnException e) {
            LoggerFactory.getLogger(ResourceManager.class).warn("cannot tell YARN how the application ended", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns false if Spark has done so already. */
    private static boolean register(ApplicationMasterProtocol manager) throws IOException, YarnException {
        try {
            manager.registerApplicationMaster(RegisterApplicationMasterRequest.newInstance("", -1, ""));
            return true;
        } catch (InvalidApplicationMasterRequestException alreadyRegistered) {
            return false;
        }
    }

    /** The outcome is safe only once the resource manager has stored it, which it says by answering yes. */
    private static void finish(ApplicationMasterProtocol manager, boolean succeeded, String diagnostics)
            throws IOException, YarnException, InterruptedException {
        FinishApplicationMasterRequest request = FinishApplicationMasterRequest.newInstance(
                succeeded ? FinalApplicationStatus.SUCCEEDED : FinalApplicationStatus.FAILED, diagnostics, "");
        while (!manager.finishApplicationMaster(request).getIsUnregistered()) {
            Thread.sleep(POLL_MILLISECONDS);
        }
    }
}

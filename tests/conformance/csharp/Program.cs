using System.Globalization;
using Conformance;
using Pentaform;

// No result may depend on the culture, so every scenario runs in one that writes -1.5 as ~1,5.
var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
culture.NumberFormat.NumberDecimalSeparator = ",";
culture.NumberFormat.NegativeSign = "~";
CultureInfo.DefaultThreadCurrentCulture = culture;

if (args is ["test"])
{
    return Conformance.Tests.Runner.RunAll();
}

var scenarios = new Dictionary<string, Action>
{
    ["unknowns"] = Values.Unknowns,
    ["values"] = Values.RoundTrip,
    ["secrets"] = Values.Secrets,
    ["config"] = Values.Settings,
    ["nested"] = Values.Nested,
    ["optional"] = Values.Optional,
    ["json"] = Values.Json,
    ["list-of-args"] = Callbacks.ListOfArgs,
    ["apply"] = Callbacks.Apply,
    ["resource-in-apply"] = Callbacks.ResourceInApply,
    ["functions"] = Resources.Functions,
    ["get"] = Resources.Get,
    ["options"] = Resources.Options,
    ["components"] = Resources.Components,
    ["assets"] = Values.Assets,
    ["stack-reference"] = Values.OtherStack,
    ["logging"] = Values.Logging,
    ["absent-required"] = Failures.AbsentRequired,
    ["failing-callback"] = Failures.FailingCallback,
    ["throws"] = Failures.Throws,
    ["exits-early"] = Failures.ExitsEarly,
    ["wrong-property"] = Failures.WrongProperty,
    ["missing-property"] = Failures.MissingProperty,
    ["output-as-text"] = Failures.OutputAsText,
};

return Deployment.Run(async () =>
{
    // What follows runs on another thread, and must still be awaited.
    await Task.Yield();
    scenarios[Config.Require("scenario")]();
});

<!--
  Gendarme's rules for likely bugs. Those that are left out, and why:
  - Callbacks must catch everything, and Gendarme cannot read C# 7 well enough to check that.
  - Handle is a SafeHandle, but frames hold it and pass its pointer. They also throw once it is
    disposed. Owners dispose of it indirectly, and tests leave things to the collector on purpose.
  - Pointers that are cast to int hold indices and sizes.
  - Values compare exactly, and tests call the collector.
  - Only the wrapper makes a WitsException. Words cannot be static.
-->
<gendarme>
  <ruleset name="default">
    <rules include="*" from="Gendarme.Rules.BadPractice.dll"
           exclude="PreferSafeHandleRule | AvoidCallingProblematicMethodsRule"/>
    <rules include="*" from="Gendarme.Rules.Concurrency.dll"/>
    <rules include="*" from="Gendarme.Rules.Correctness.dll"
           exclude="AvoidFloatingPointEqualityRule | DisposableFieldsShouldBeDisposedRule | EnsureLocalDisposalRule | MethodCanBeMadeStaticRule | TypesWithDisposableFieldsShouldBeDisposableRule"/>
    <rules include="*" from="Gendarme.Rules.Exceptions.dll"
           exclude="DoNotSwallowErrorsCatchingNonSpecificExceptionsRule | MissingExceptionConstructorsRule | UseObjectDisposedExceptionRule"/>
    <rules include="*" from="Gendarme.Rules.Interoperability.dll"
           exclude="DelegatesPassedToNativeCodeMustIncludeExceptionHandlingRule | DoNotAssumeIntPtrSizeRule"/>
    <rules include="*" from="Gendarme.Rules.Security.dll"/>
  </ruleset>
</gendarme>

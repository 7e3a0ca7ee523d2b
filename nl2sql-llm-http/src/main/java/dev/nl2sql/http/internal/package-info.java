/** Shared by the project's model clients. Not an API: anything here may change in any release. */
package dev.nl2sql.http.internal;
